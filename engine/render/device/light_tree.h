#pragma once

#include <numbers>
#include <span>
#include <vector>

#include "engine/bvh/box.h"
#include "kernels/lights/light_tree_types.h"

namespace gnomon {

/// A lamp or an emissive surface, as far as a light tree knows it.
struct LightBounds {
    uint32_t light = 0;
    vec3 center{0};
    float radius = 0;
    float intensity = 0;  ///< about the irradiance one unit away
    /// It shines only within that many radians of the axis.
    vec3 axis{0, 1, 0};
    float angle = std::numbers::pi_v<float>;
};

/// The nodes that kernels/lights/light_tree.h walks. Leaves the lights in the order of their places.
std::vector<shared::LightNode> build_light_tree(std::span<LightBounds> lights);

}  // namespace gnomon
