#pragma once

#include "engine/formats/gltf/animations.h"

namespace gnomon::gltf {

/// The objects, groups and clips of those nodes. A mesh that shows once and stands still becomes the model's own, and
/// any other a prototype. A scene that is past the limits is refused before any of it is read.
Model place_meshes(Document& document, const std::vector<PlacedNode>& nodes, Animations& animations,
                   const Progress& progress);

}  // namespace gnomon::gltf
