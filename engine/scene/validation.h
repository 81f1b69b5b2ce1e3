// Checks the invariants that the renderer relies on. A loaded scene satisfies them, but a scene that a program has
// built may not. Both functions throw an `Error` that names the first fault.
#pragma once

#include "engine/scene/scene.h"

namespace gnomon {

void validate(const Geometry& geometry);
/// Checks everything except the geometry, and so is quick.
void validate(const Scene& scene);

}  // namespace gnomon
