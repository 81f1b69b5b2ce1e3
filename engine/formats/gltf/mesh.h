#pragma once

#include "engine/formats/gltf/document.h"

namespace gnomon::gltf {

/// How a node deforms its mesh.
struct Pose {
    std::vector<double> morph_weights;
    /// From the mesh's space to the world, for each joint. Empty without a skin.
    std::vector<dmat4> joints;
};

struct MeshSize {
    size_t triangles = 0;
    /// At most this many are read.
    size_t vertices = 0;
};

/// From the counts alone, without reading any data.
MeshSize size_of_mesh(const Document& document, const Json& mesh);

/// One object, whose parts have the file's material numbers; the number after the last stands for glTF's default.
Model read_mesh(Document& document, const Json& mesh, const Pose& pose);

}  // namespace gnomon::gltf
