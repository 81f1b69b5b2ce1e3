#pragma once

#include "engine/render/study/survey.h"

namespace gnomon {

/// Keeps the sensors of a grid that count, and turns those on faces with flipped winding. A thin part counts by its
/// more open side. An object counts by its outside, or if it has none, by its faces that are not buried. Throws an
/// `Error` if no face matches `Sensors::facing`.
void keep_counted_faces(const Survey& survey, const SunPlace& place, Sensors& grid);

}  // namespace gnomon
