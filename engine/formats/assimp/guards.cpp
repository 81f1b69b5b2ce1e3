#include "engine/formats/assimp/guards.h"

#include <algorithm>

#include "engine/support/error.h"

namespace gnomon::imported {

namespace {

/// The longest of the large translations that several nodes each have in their own transform. An inherited translation
/// is ignored, because it moves the model as a whole and does not distort it.
double max_node_translation(const std::vector<PlacedNode>& nodes) {
    Bounds origins;
    for (const PlacedNode& placed : nodes) {
        if (placed.node->mNumMeshes > 0) origins.grow(dvec3(placed.world[3]));
    }
    std::vector<double> magnitudes;
    for (const PlacedNode& placed : nodes) {
        const double magnitude = glm::length(dvec3(matrix_of(placed.node->mTransformation)[3]));
        if (magnitude > 64 * origins.diagonal()) magnitudes.push_back(magnitude);
    }
    return magnitudes.size() > 1 ? *std::max_element(magnitudes.begin(), magnitudes.end()) : 0;
}

}  // namespace

void require_enough_precision(const aiScene& source, const std::vector<PlacedNode>& nodes) {
    const double node_translation = max_node_translation(nodes);
    // The float spacing relative to a face's size, and the face's distance.
    std::vector<std::pair<double, double>> steps;
    for (const aiMesh* mesh : list(source.mMeshes, source.mNumMeshes)) {
        for (unsigned face = 0; mesh != nullptr && face < mesh->mNumFaces; face += 1 + mesh->mNumFaces / 4096) {
            Bounds box;
            for (const unsigned corner : list(mesh->mFaces[face].mIndices, mesh->mFaces[face].mNumIndices)) {
                if (corner < mesh->mNumVertices) box.grow(vector_of(mesh->mVertices[corner]));
            }
            const double magnitude = std::max(glm::length(box.center()), node_translation);
            if (mesh->mFaces[face].mNumIndices > 2 && magnitude > 1024 && std::isfinite(magnitude)) {
                steps.emplace_back(magnitude * 0x1p-24 / box.diagonal(), magnitude);
            } else {
                steps.emplace_back(0, 0);
            }
        }
    }
    if (steps.empty()) return;
    const auto middle = steps.begin() + static_cast<ptrdiff_t>(steps.size() / 2);
    std::nth_element(steps.begin(), middle, steps.end());
    if (middle->first < 1.0 / 128) return;
    fail(
        "its coordinates reach {:.3g}, where assimp's single precision would snap them to steps of {:.2g}; move the "
        "model near the origin, or export it as OBJ or PLY",
        middle->second, std::ldexp(1.0, std::ilogb(middle->second) - 23));
}

}  // namespace gnomon::imported
