#pragma once

#include <assimp/scene.h>

#include <span>

#include "engine/formats/model.h"

/// Conversion from assimp's scene to a `Model`. Only the sources in this folder include assimp's headers.
namespace gnomon::imported {

class Animations;

struct PlacedNode {
    const aiNode* node;
    dmat4 world;
    std::string name;
    std::optional<size_t> parent;  ///< an index into the same list
    dvec3 shift{0};                ///< the large offset that was removed from the node's own transform
};

template <class T>
std::span<T> list(T* first, unsigned count) {
    return {first, first == nullptr ? 0 : count};
}

inline dvec3 vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

inline dmat4 matrix_of(const aiMatrix4x4& rows) {
    dmat4 matrix(1);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) matrix[column][row] = rows[static_cast<unsigned>(row)][column];
    }
    return matrix;
}

/// Adds the scene's materials in order. The model's parts must have been added already.
void read_materials(const aiScene& source, const std::filesystem::path& file, Model& model);

/// Takes the first camera that looks at the model, and the lights that shine on it.
void read_view(const aiScene& source, const Animations& animations, Model& model);

}  // namespace gnomon::imported
