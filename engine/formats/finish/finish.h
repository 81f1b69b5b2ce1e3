#pragma once

#include "engine/formats/model.h"
#include "engine/formats/progress.h"

namespace gnomon {

/// Makes what was read keep the promises of `Geometry`: recentres it, drops the triangles that cannot be seen,
/// rebuilds missing normals and decodes the textures in use. Throws if nothing is left to show.
Scene finish(Model model, const Progress& progress = {});

}  // namespace gnomon
