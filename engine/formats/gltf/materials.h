#pragma once

#include "engine/formats/gltf/document.h"

namespace gnomon::gltf {

/// Adds the file's materials in its order, then glTF's default one, and their textures.
void read_materials(Document& document, Model& model);

}  // namespace gnomon::gltf
