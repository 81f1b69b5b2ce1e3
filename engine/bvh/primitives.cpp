#include "engine/bvh/primitives.h"

#include <algorithm>

namespace gnomon {
namespace {

/// Exporters call many a material blended that has no alpha anywhere.
bool may_let_light_through(const Material& material, const Geometry& geometry) {
    const bool has_alpha = material.alpha < 1 || material.color_map.texture >= 0 || !geometry.colors.empty();
    return (material.alpha_mode == AlphaMode::blend && has_alpha) || (material.transmission > 0 && !material.unlit);
}

bool stay_together(const Object& a, const Object& b) {
    return a.offset == b.offset && a.hidden == b.hidden && a.casts_shadow == b.casts_shadow;
}

}  // namespace

std::vector<shared::Part> device_parts(const Scene& scene) {
    std::vector<shared::Part> parts;
    const auto add = [&](uint32_t object_index, uint32_t material, bool may_have_holes) {
        const Object& object = scene.objects.at(object_index);
        uint32_t flags = object.hidden ? 0 : PART_STOPS_VIEW | (object.casts_shadow ? PART_STOPS_LIGHT : 0);
        if (may_have_holes && scene.materials.at(material).alpha_mode != AlphaMode::opaque) flags |= PART_IS_CUT_OUT;
        if (!object.hidden && may_let_light_through(scene.materials.at(material), *scene.geometry))
            flags |= PART_IS_GLASS;
        parts.push_back({vec4(vec3(object.offset), 0), object_index, material, flags, 0});
    };
    for (const Part& part : scene.geometry->parts) {
        add(part.object, part.material, true);
        if (!part.backed_by || !stay_together(scene.objects[part.object], scene.objects.at(*part.backed_by))) continue;
        parts.back().flags |= PART_IS_ONE_SIDED;
        parts.back().gap = part.gap;
    }
    for (const Sphere& sphere : scene.spheres) add(sphere.object, sphere.material, false);
    return parts;
}

std::vector<vec4> device_spheres(const Scene& scene) {
    std::vector<vec4> spheres;
    spheres.reserve(scene.spheres.size());
    for (const Sphere& sphere : scene.spheres) {
        const dvec3 center = sphere.center - scene.geometry->origin + scene.objects.at(sphere.object).offset;
        spheres.emplace_back(vec3(center), static_cast<float>(sphere.radius));
    }
    return spheres;
}

bool same_shapes(const Scene& a, const Scene& b) {
    if (a.geometry != b.geometry || device_spheres(a) != device_spheres(b)) return false;
    const std::vector<shared::Part> parts = device_parts(a);
    return std::equal(parts.begin(), parts.end(), device_parts(b).begin(), [](const auto& one, const auto& other) {
        return one.offset == other.offset && ((one.flags ^ other.flags) & PART_IS_CUT_OUT) == 0;
    });
}

}  // namespace gnomon
