#pragma once

#include <optional>

#include "engine/formats/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace gnomon::gltf {

/// Decompresses a buffer view, given its EXT_meshopt_compression object and the bytes that the object points to.
std::string decode_meshopt(const Json& extension, std::string_view bytes);

/// A primitive that was compressed with KHR_draco_mesh_compression.
class DracoMesh {
public:
    DracoMesh(Document& document, const Json& extension);

    /// The vertex indices, three for each triangle.
    Accessor indices() const;
    /// Returns nothing if that attribute is not among the compressed ones.
    std::optional<Accessor> attribute(std::string_view name, bool normalized) const;

private:
    Json ids_;
    std::shared_ptr<const draco::Mesh> mesh_;
};

}  // namespace gnomon::gltf
