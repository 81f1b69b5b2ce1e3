#pragma once

#include "engine/scene/scene.h"

namespace gnomon {

/// Whether no file states the up axis, either itself or by the rules of its format.
bool leaves_up_open(const Scene& scene);

/// Whether the scene is Y-up only because its files state no up axis, while its geometry clearly has a ground plane
/// normal to Z with objects standing on it.
bool lies_on_its_side(const Scene& scene);

}  // namespace gnomon
