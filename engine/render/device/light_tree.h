#pragma once

#include <numbers>
#include <span>
#include <vector>

#include "engine/bvh/box.h"
#include "kernels/lights/light_tree_types.h"

namespace gnomon {

/// The bounds of a lamp or an emissive surface, from which the light tree estimates its importance.
struct LightBounds {
    uint32_t light = 0;
    vec3 center{0};
    float radius = 0;
    float intensity = 0;  ///< roughly the irradiance at unit distance
    /// The emission cone: it emits only within `angle` radians of `axis`.
    vec3 axis{0, 1, 0};
    float angle = std::numbers::pi_v<float>;
};

/// Builds the light tree (a light BVH) that kernels/lights/light_tree.h samples. Reorders `lights` into the order of
/// the leaves.
std::vector<shared::LightNode> build_light_tree(std::span<LightBounds> lights);

}  // namespace gnomon
