#pragma once

#include "engine/formats/gltf/document.h"

namespace gnomon::gltf {

struct MeshSize {
    size_t triangles = 0;
    /// An upper bound on the vertices that are read.
    size_t vertices = 0;
};

/// Computes a mesh's size from the accessors' counts, without reading any data.
MeshSize size_of_mesh(const Document& document, const Json& mesh);

/// Reads a mesh as one object. Its parts have the file's material indices, and the index after the last stands for
/// glTF's default material. `deformer` comes with its joints and morph weights, and receives the per-vertex lists.
/// Unless `weights_are_animated`, morph targets with a weight of 0 are not read.
Model read_mesh(Document& document, const Json& mesh, std::optional<animation::Deformer> deformer = {},
                bool weights_are_animated = false);

}  // namespace gnomon::gltf
