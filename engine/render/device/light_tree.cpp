#include "engine/render/device/light_tree.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>

namespace gnomon {
namespace {

/// Below this depth lights are split at the median, so that no distribution of them makes the tree degenerate.
constexpr uint32_t max_midpoint_split_depth = 24;
constexpr size_t min_parallel_lights = 4096;

/// These widen the bounds to cover the kernels' rounding errors.
constexpr float padding = 0x1p-20F;
constexpr float angle_padding = 2e-3F;

float angle_between(const vec3& a, const vec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

shared::LightNode node_over(std::span<const LightBounds> lights, const vec3& center) {
    vec3 axes(0);
    for (const LightBounds& light : lights) axes += light.axis;
    const vec3 axis = glm::length(axes) > 1e-3F ? glm::normalize(axes) : lights.front().axis;
    float radius = 0;
    float angle = 0;
    double intensity = 0;
    bool has_area = false;
    for (const LightBounds& light : lights) {
        radius = std::max(radius, glm::distance(center, light.center) + light.radius);
        if (angle < std::numbers::pi_v<float>)
            angle = std::max(angle, angle_between(axis, light.axis) + light.angle + angle_padding);
        intensity += light.intensity;
        has_area = has_area || light.radius > 0;
    }
    const vec3 size = glm::abs(center);
    return {.sphere = vec4(center, radius + padding * (radius + std::max({size.x, size.y, size.z}))),
            .cone = vec4(axis, angle < std::numbers::pi_v<float> ? std::cos(angle) : -1),
            .intensity = static_cast<float>(std::min(intensity, 1e37)),
            .leaves = static_cast<uint32_t>(lights.size()),
            .light = lights.front().light,
            .has_area = has_area};
}

void build(std::span<LightBounds> lights, std::span<shared::LightNode> nodes, uint32_t depth) {
    Box box;
    for (const LightBounds& light : lights) box.grow(light.center);
    const vec3 middle = 0.5F * box.min + 0.5F * box.max;
    nodes.front() = node_over(lights, middle);
    if (lights.size() == 1) return;

    const vec3 size = box.max - box.min;
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    auto split = std::partition(lights.begin(), lights.end(),
                                [&](const LightBounds& light) { return light.center[axis] < middle[axis]; });
    if (split == lights.begin() || split == lights.end() || depth > max_midpoint_split_depth) {
        split = lights.begin() + std::ssize(lights) / 2;
        std::nth_element(lights.begin(), split, lights.end(),
                         [&](const LightBounds& a, const LightBounds& b) { return a.center[axis] < b.center[axis]; });
    }
    const auto count = static_cast<size_t>(split - lights.begin());
    const auto first = [&] { build(lights.first(count), nodes.subspan(1), depth + 1); };
    const auto second = [&] { build(lights.subspan(count), nodes.subspan(2 * count), depth + 1); };
    if (lights.size() > min_parallel_lights) return tbb::parallel_invoke(first, second);
    first();
    second();
}

}  // namespace

std::vector<shared::LightNode> build_light_tree(std::span<LightBounds> lights) {
    if (lights.empty()) return {};
    std::vector<shared::LightNode> nodes(2 * lights.size() - 1);
    build(lights, nodes, 0);
    return nodes;
}

}  // namespace gnomon
