#pragma once

#include "engine/formats/gltf/animations.h"

namespace gnomon::gltf {

/// Builds the objects, groups and clips of those nodes. A static mesh with one instance becomes the model's own
/// geometry, and any other mesh becomes a prototype. A scene that exceeds the limits is refused before any of its data
/// is read.
Model place_meshes(Document& document, const std::vector<PlacedNode>& nodes, Animations& animations,
                   const Progress& progress);

}  // namespace gnomon::gltf
