// What the renderer takes on trust. A loaded scene has it, and one that a program has put together may not. Both
// functions throw an `Error` that names the first fault.
#pragma once

#include "engine/scene/scene.h"

namespace gnomon {

void validate(const Geometry& geometry);
/// All but its geometry, so this is quick.
void validate(const Scene& scene);

}  // namespace gnomon
