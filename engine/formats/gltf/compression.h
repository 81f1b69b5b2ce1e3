#pragma once

#include <optional>

#include "engine/formats/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace gnomon::gltf {

/// The bytes of a buffer view, from its EXT_meshopt_compression object and the bytes that this points to.
std::string decode_meshopt(const Json& extension, std::string_view bytes);

/// A primitive that was compressed with KHR_draco_mesh_compression.
class DracoMesh {
public:
    DracoMesh(Document& document, const Json& extension);

    /// Three a triangle.
    Accessor indices() const;
    /// Nothing if that attribute is not among the compressed ones.
    std::optional<Accessor> attribute(std::string_view name, bool normalized) const;

private:
    Json ids_;
    std::shared_ptr<const draco::Mesh> mesh_;
};

}  // namespace gnomon::gltf
