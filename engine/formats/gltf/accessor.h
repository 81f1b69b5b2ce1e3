#pragma once

#include "engine/formats/gltf/document.h"
#include "engine/formats/scalars.h"

namespace gnomon::gltf {

/// A glTF accessor: a list of scalars, vectors or matrices, which has been checked to lie within its bytes.
struct Accessor {
    size_t count = 0;
    size_t components = 0;
    Scalar type = Scalar::float32;
    bool normalized = false;
    size_t stride = 0;
    std::string_view bytes;
    /// Owns `bytes` when they do not belong to the document.
    std::shared_ptr<const std::string> storage;

    double component(size_t element, size_t index) const {
        const double value = read_scalar(type, &bytes[element * stride + index * size_of(type)]);
        return normalized ? std::max(value / full_scale(type), -1.0) : value;
    }
    /// Missing components are taken from (0, 0, 0, 1).
    glm::dvec4 operator[](size_t element) const {
        glm::dvec4 value(0, 0, 0, 1);
        for (size_t index = 0; index < std::min<size_t>(components, 4); ++index) {
            value[static_cast<int>(index)] = component(element, index);
        }
        return value;
    }
    /// Makes the accessor own `packed`, which holds its elements without padding.
    void set_packed(std::string packed);
};

/// The accessor that `index` refers to, with its sparse values applied.
Accessor read_accessor(Document& document, const Json& index);

/// Throws an error that names `place` if the accessor has fewer components or elements than these.
Accessor require_shape(Accessor accessor, const Json& place, size_t components, size_t count);

/// Throws an error that names `place` unless the value is an index below `count`.
uint32_t checked_index(double value, size_t count, const Json& place);

}  // namespace gnomon::gltf
