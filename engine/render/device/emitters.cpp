#include "engine/render/device/emitters.h"

#include <numbers>

#include "engine/render/device/cdf.h"

namespace gnomon {

Emitters emitters_of(const Scene& scene) {
    const Geometry& geometry = *scene.geometry;
    const auto brightness = [&](uint32_t object, uint32_t material) {
        const Material& own = scene.materials[material];
        return scene.objects[object].hidden || own.unlit ? 0 : double{luminance(own.emission)};
    };
    std::vector<uint32_t> primitives;
    std::vector<double> powers;
    Bounds bounds;
    for (const Part& part : geometry.parts) {
        const double level = brightness(part.object, part.material);
        for (uint32_t i = part.first_triangle; level > 0 && i < part.first_triangle + part.triangle_count; ++i) {
            const auto corner = [&](int which) { return dvec3(geometry.positions[geometry.triangles[i][which]]); };
            primitives.push_back(i);
            powers.push_back(level * glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2);
            for (int which = 0; which < 3; ++which)
                bounds.grow(corner(which) + geometry.origin + scene.objects[part.object].offset);
        }
    }
    for (size_t i = 0; i < scene.spheres.size(); ++i) {
        const Sphere& sphere = scene.spheres[i];
        const double level = brightness(sphere.object, sphere.material);
        if (!(level > 0)) continue;
        primitives.push_back(static_cast<uint32_t>(geometry.triangles.size() + i));
        powers.push_back(level * 4 * std::numbers::pi * sphere.radius * sphere.radius);
        bounds.grow(bounds_of(scene.objects[sphere.object]));
    }

    std::vector<float> cdf;
    const auto power = static_cast<float>(append_cdf(powers, cdf));
    return {
        {vec4(bounds.center() - geometry.origin, bounds.diagonal() / 2), power, static_cast<uint32_t>(powers.size())},
        std::move(primitives),
        std::move(cdf)};
}

}  // namespace gnomon
