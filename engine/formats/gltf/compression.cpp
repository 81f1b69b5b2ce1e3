#include "engine/formats/gltf/compression.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "engine/support/encoding.h"

namespace gnomon::gltf {
namespace {

void undo_filter(const Json& filter, std::string& data, size_t count, size_t stride) {
    const std::string_view name = filter.text();
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(data.data(), count, stride);
    } else if (name == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(data.data(), count, stride);
    } else if (name == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(data.data(), count, stride);
    } else if (!name.empty() && name != "NONE") {
        filter.refuse("{} is not a filter for {}-byte elements", excerpt(name), stride);
    }
}

Scalar scalar_of(const draco::PointAttribute& attribute, const Json& place) {
    switch (attribute.data_type()) {
        case draco::DT_INT8: return Scalar::int8;
        case draco::DT_UINT8: return Scalar::uint8;
        case draco::DT_INT16: return Scalar::int16;
        case draco::DT_UINT16: return Scalar::uint16;
        case draco::DT_INT32: return Scalar::int32;
        case draco::DT_UINT32: return Scalar::uint32;
        case draco::DT_FLOAT32: return Scalar::float32;
        default: place.refuse("the Draco data holds it as a type that glTF does not have");
    }
}

}  // namespace

std::string decode_meshopt(const Json& extension, std::string_view bytes) {
    const size_t count = extension["count"].whole();
    const size_t stride = extension["byteStride"].whole();
    const std::string_view mode = extension["mode"].text();
    // meshoptimizer only asserts these conditions, so check them here.
    const bool index_sized = stride == 2 || stride == 4;
    decltype(&meshopt_decodeVertexBuffer) decode = nullptr;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES" && index_sized && count % 3 == 0) decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES" && index_sized) decode = meshopt_decodeIndexSequence;
    if (decode == nullptr)
        extension.refuse("mode {} cannot hold {} elements of {} bytes", excerpt(mode), count, stride);

    // No mode compresses better than two bits for sixteen bytes, which bounds the allocation.
    if (count * stride > 64 * bytes.size()) extension.refuse("{} bytes cannot hold {} elements", bytes.size(), count);
    std::string data(count * stride, '\0');
    if (decode(data.data(), count, stride, unsigned_data(bytes), bytes.size()) != 0) {
        extension.refuse("the compressed data is damaged");
    }
    undo_filter(extension["filter"], data, count, stride);
    return data;
}

DracoMesh::DracoMesh(Document& document, const Json& extension) : ids_(extension["attributes"]) {
    const std::string_view bytes = document.view(extension["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok()) extension.refuse("the compressed data is damaged: {}", result.status().error_msg_string());
    mesh_ = std::move(result).value();
}

Accessor DracoMesh::indices() const {
    std::vector<uint32_t> corners;
    for (uint32_t face = 0; face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh_->face(draco::FaceIndex(face))) corners.push_back(point.value());
    }
    Accessor accessor{corners.size(), 1, Scalar::uint32};
    accessor.set_packed(std::string(bytes_of<uint32_t>(corners)));
    return accessor;
}

std::optional<Accessor> DracoMesh::attribute(std::string_view name, bool normalized) const {
    const Json id = ids_[name];
    if (!id) return std::nullopt;
    const draco::PointAttribute* values = mesh_->GetAttributeByUniqueId(static_cast<uint32_t>(id.whole()));
    if (values == nullptr) id.refuse("the Draco data has no attribute {}", id.whole());
    Accessor accessor{mesh_->num_points(), static_cast<size_t>(values->num_components()), scalar_of(*values, id)};
    accessor.normalized = normalized && accessor.type != Scalar::float32;
    const size_t size = accessor.components * size_of(accessor.type);
    std::string packed(accessor.count * size, '\0');
    for (uint32_t point = 0; point < accessor.count; ++point) {
        const draco::AttributeValueIndex value = values->mapped_index(draco::PointIndex(point));
        if (value.value() >= values->size()) id.refuse("the compressed data is damaged");
        std::memcpy(&packed[point * size], values->GetAddress(value), size);
    }
    accessor.set_packed(std::move(packed));
    return accessor;
}

}  // namespace gnomon::gltf
