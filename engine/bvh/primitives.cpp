#include "engine/bvh/primitives.h"

#include "engine/scene/pose.h"

namespace gnomon {
namespace {

/// Exporters mark many materials as alpha-blended that have no alpha anywhere.
bool may_transmit(const Material& material, const Geometry& geometry) {
    const bool has_alpha = material.alpha < 1 || material.color_map.texture >= 0 || !geometry.colors.empty();
    return (material.alpha_mode == AlphaMode::blend && has_alpha) || (material.transmission > 0 && !material.unlit);
}

shared::Part device_part(const Scene& scene, uint32_t object, uint32_t material, uint32_t stops, bool may_be_cut_out) {
    const Material& own = scene.materials.at(material);
    uint32_t flags = stops;
    if (may_be_cut_out && own.alpha_mode != AlphaMode::opaque) flags |= PART_IS_CUT_OUT | PART_MAY_BE_CUT_OUT;
    if (stops != 0 && may_transmit(own, *scene.geometry)) flags |= PART_IS_GLASS;
    return {object, material, flags, 0};
}

/// A part of a stored mesh. The flags that depend on its object are left to each instance.
shared::Part mesh_part(const Scene& scene, const Part& part, int32_t material_shift) {
    shared::Part result =
        device_part(scene, part.object, part.material + material_shift,
                    PART_STOPS_VIEW | PART_STOPS_LIGHT | (part.backed_by ? PART_IS_ONE_SIDED : 0), true);
    result.gap = part.gap;
    return result;
}

}  // namespace

bool stay_together(const Object& a, const Object& b) {
    const auto is_only_shifted = [](const Object& each) { return !is_turned(each) && each.scale == dvec3(1); };
    return &a == &b || (a.offset == b.offset && stops_of(a) == stops_of(b) && is_only_shifted(a) && is_only_shifted(b));
}

uint32_t stops_of(const Object& object) {
    return object.hidden ? 0 : PART_STOPS_VIEW | (object.casts_shadow ? PART_STOPS_LIGHT : 0);
}

PartShifts part_shifts_of(const Scene& scene) {
    const Geometry& geometry = *scene.geometry;
    PartShifts shifts;
    for (const MeshInstance& instance : geometry.instances) {
        if (instance.material_shift != 0) shifts.try_emplace({instance.mesh, instance.material_shift});
    }
    auto next = static_cast<uint32_t>(geometry.parts.size() + scene.spheres.size());
    for (auto& [key, shift] : shifts) {
        shift = next - geometry.meshes[key.first].first_part;
        next += geometry.meshes[key.first].part_count;
    }
    return shifts;
}

std::vector<shared::Part> device_parts(const Scene& scene, const Levels& levels, const PartShifts& shifts) {
    const Geometry& geometry = *scene.geometry;
    std::vector<shared::Part> parts;
    const auto add_baked = [&](uint32_t object, uint32_t material, bool may_be_cut_out) {
        const uint32_t stops = stops_of(scene.objects.at(object));
        parts.push_back(device_part(scene, object, material, stops, may_be_cut_out));
        if (levels.is_lifted(object)) parts.back().flags |= PART_IS_LIFTED;
    };
    const uint32_t first_baked = first_baked_part(geometry);
    for (const Part& part : std::span(geometry.parts).first(first_baked)) parts.push_back(mesh_part(scene, part, 0));
    for (const Part& part : std::span(geometry.parts).subspan(first_baked)) {
        add_baked(part.object, part.material, true);
        if (!part.backed_by || !stay_together(scene.objects[part.object], scene.objects.at(*part.backed_by))) continue;
        parts.back().flags |= PART_IS_ONE_SIDED;
        parts.back().gap = part.gap;
    }
    for (const Sphere& sphere : scene.spheres) add_baked(sphere.object, sphere.material, false);
    for (const auto& [key, shift] : shifts) {
        const StoredMesh& mesh = geometry.meshes[key.first];
        for (uint32_t stored = mesh.first_part; stored < mesh.first_part + mesh.part_count; ++stored) {
            parts.push_back(mesh_part(scene, geometry.parts[stored], key.second));
            parts[stored].flags |= parts.back().flags & PART_MAY_BE_CUT_OUT;
        }
    }
    return parts;
}

vec4 device_sphere(const Geometry& geometry, const Sphere& sphere) {
    return {vec3(sphere.center - geometry.origin), static_cast<float>(sphere.radius)};
}

std::vector<vec4> device_spheres(const Scene& scene) {
    std::vector<vec4> spheres;
    spheres.reserve(scene.spheres.size());
    for (const Sphere& sphere : scene.spheres)
        spheres.push_back(device_sphere(*scene.geometry, edited(sphere, scene.objects.at(sphere.object))));
    return spheres;
}

Box box_of(const Scene& scene, const PrimitiveRange& range) {
    const Geometry& geometry = *scene.geometry;
    Box box;
    for (uint32_t primitive = range.first; primitive < range.first + range.count; ++primitive) {
        if (primitive < geometry.triangles.size()) {
            for (int i = 0; i < 3; ++i) box.grow(geometry.positions[geometry.triangles[primitive][i]]);
        } else {
            const vec4 sphere = device_sphere(geometry, scene.spheres[primitive - geometry.triangles.size()]);
            box.grow(Box{vec3(sphere) - sphere.w, vec3(sphere) + sphere.w});
        }
    }
    return box;
}

}  // namespace gnomon
