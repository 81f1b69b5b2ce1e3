#pragma once

#include "engine/render/study/survey.h"

namespace gnomon {

/// Turns round the sensors on faces with flipped winding, and updates their exposures. Such a face is far more open at
/// its back than at its front. So are the walls and the ceiling of a room that is modelled from inside, which stay.
void turn_flipped_faces(const Survey& survey, Sensors& grid, std::vector<Exposure>& exposures);

}  // namespace gnomon
