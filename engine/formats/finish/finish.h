#pragma once

#include "engine/formats/model.h"
#include "engine/formats/progress.h"

namespace gnomon {

/// Establishes the invariants of `Geometry` for a parsed model: recentres it, drops degenerate and non-finite
/// triangles, rebuilds missing normals and decodes the textures in use. Throws if nothing is left to show.
Scene finish(Model model, const Progress& progress = {});

}  // namespace gnomon
