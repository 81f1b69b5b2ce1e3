#pragma once

#include "engine/formats/gltf/document.h"

namespace gnomon::gltf {

struct MeshSize {
    size_t triangles = 0;
    /// At most this many are read.
    size_t vertices = 0;
};

/// From the counts alone, without reading any data.
MeshSize size_of_mesh(const Document& document, const Json& mesh);

/// One object, whose parts have the file's material numbers; the number after the last stands for glTF's default.
/// A deformer comes with its joints and weights, and gets the vertices' lists. Unless its weights `may_change`, morph
/// targets that they leave out are not read.
Model read_mesh(Document& document, const Json& mesh, std::optional<animation::Deformer> deformer = {},
                bool may_change = false);

}  // namespace gnomon::gltf
