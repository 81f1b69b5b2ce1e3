#include "engine/formats/gltf/accessor.h"

#include "engine/formats/limits.h"
#include "engine/support/encoding.h"

namespace gnomon::gltf {
namespace {

Scalar scalar_of(const Json& code) {
    // The component types are OpenGL's enums, which start at GL_BYTE and run in the order of Scalar.
    constexpr size_t first = 5120;
    if (code.whole() - first > static_cast<size_t>(Scalar::float32)) code.refuse("{} is not a type", code.whole());
    return static_cast<Scalar>(code.whole() - first);
}

size_t components_of(const Json& type) {
    const std::string_view name = type.text();
    if (name == "SCALAR") return 1;
    if (name == "VEC2" || name == "VEC3" || name == "VEC4") return static_cast<size_t>(name[3] - '0');
    if (name == "MAT4") return 16;
    type.refuse("expected SCALAR, VEC2, VEC3, VEC4 or MAT4, but found {}", excerpt(name));
}

/// Points `accessor` at the bufferView and byteOffset of `source`.
Accessor bound_to_view(Accessor accessor, Document& document, const Json& source) {
    const size_t size = accessor.components * size_of(accessor.type);
    const Json stride = document.item("bufferViews", source["bufferView"])["byteStride"];
    accessor.stride = stride.whole(0) == 0 ? size : stride.whole();
    if (accessor.stride < size || accessor.stride > UINT16_MAX) {
        stride.refuse("{} does not suit the {}-byte elements of {}", accessor.stride, size, source.place());
    }
    const std::string_view view = document.view(source["bufferView"]);
    const size_t offset = source["byteOffset"].whole(0);
    const size_t end = offset + (accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + size);
    if (end > view.size()) {
        source.refuse("its {} elements end at byte {}, but its buffer view has only {}", accessor.count, end,
                      view.size());
    }
    accessor.bytes = view.substr(offset);
    return accessor;
}

void apply_sparse(Document& document, const Json& sparse, const Accessor& base, std::string& packed) {
    const size_t count = sparse["count"].whole();
    const Accessor indices =
        bound_to_view({count, 1, scalar_of(sparse["indices"]["componentType"])}, document, sparse["indices"]);
    const Accessor values = bound_to_view({count, base.components, base.type}, document, sparse["values"]);
    const size_t size = base.components * size_of(base.type);
    for (size_t entry = 0; entry < count; ++entry) {
        const size_t element = checked_index(indices.component(entry, 0), base.count, sparse);
        values.bytes.copy(&packed[element * size], size, entry * values.stride);
    }
}

}  // namespace

void Accessor::set_packed(std::string packed) {
    storage = std::make_shared<std::string>(std::move(packed));
    bytes = *storage;
    stride = components * size_of(type);
}

Accessor read_accessor(Document& document, const Json& index) {
    const Json source = document.item("accessors", index);
    Accessor accessor{source["count"].whole(), components_of(source["type"]), scalar_of(source["componentType"])};
    accessor.normalized = source["normalized"].flag(false) && accessor.type != Scalar::float32;
    if (source["bufferView"]) {
        accessor = bound_to_view(accessor, document, source);
        if (!source["sparse"]) return accessor;
    } else if (accessor.count * accessor.components > limits::unstored_numbers) {
        source.refuse("it has {} elements and no buffer view to hold them", accessor.count);
    }
    const size_t size = accessor.components * size_of(accessor.type);
    std::string packed(accessor.count * size, '\0');
    for (size_t element = 0; element < accessor.count && !accessor.bytes.empty(); ++element) {
        accessor.bytes.copy(&packed[element * size], size, element * accessor.stride);
    }
    if (source["sparse"]) apply_sparse(document, source["sparse"], accessor, packed);
    accessor.set_packed(std::move(packed));
    return accessor;
}

Accessor require_shape(Accessor accessor, const Json& place, size_t components, size_t count) {
    if (accessor.components < components) {
        place.refuse("its elements have {} components, and {} are needed", accessor.components, components);
    }
    if (accessor.count < count) place.refuse("it has {} elements, and {} are needed", accessor.count, count);
    return accessor;
}

uint32_t checked_index(double value, size_t count, const Json& place) {
    if (!(value >= 0 && value < static_cast<double>(count))) {
        place.refuse("the index {} is out of range: there are {} to choose from, counted from 0", value, count);
    }
    return static_cast<uint32_t>(value);
}

}  // namespace gnomon::gltf
