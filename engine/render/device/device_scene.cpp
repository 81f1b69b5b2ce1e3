#include "engine/render/device/device_scene.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/packing.hpp>

namespace gnomon {
namespace {

static_assert(static_cast<int>(Wrap::clamp) == WRAP_CLAMP && static_cast<int>(Wrap::mirror) == WRAP_MIRROR);

/// Octahedral encoding (Meyer et al., "On Floating-Point Normal Vectors", 2010).
uint32_t pack_normal(const vec3& normal) {
    const float size = std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z);
    if (!(size > 0)) return NO_NORMAL;
    const vec2 flat = vec2(normal) / size;
    const vec2 folded(std::copysign(1 - std::abs(flat.y), flat.x), std::copysign(1 - std::abs(flat.x), flat.y));
    return glm::packSnorm2x16(normal.z >= 0 ? flat : folded);
}

template <class Element, class Make>
Buffer<Element> generate(const Context& context, size_t count, std::string_view purpose, const Make& make) {
    Buffer<Element> buffer(context, count, purpose);
    std::vector<Element> elements(count);
    tbb::parallel_for(size_t{0}, count, [&](size_t i) { elements[i] = make(i); });
    buffer.write(elements);
    return buffer;
}

std::vector<shared::uint4> primitives_of(const Scene& scene) {
    const Geometry& geometry = *scene.geometry;
    std::vector<shared::uint4> primitives;
    primitives.reserve(primitive_count(scene));
    uint32_t part = 0;
    for (; part < geometry.parts.size(); ++part) {
        const Part& run = geometry.parts[part];
        for (uint32_t i = 0; i < run.triangle_count; ++i)
            primitives.emplace_back(geometry.triangles[run.first_triangle + i], part);
    }
    for (size_t i = 0; i < scene.spheres.size(); ++i) primitives.emplace_back(0, 0, 0, part++);
    return primitives;
}

uint32_t uv_sets(const Geometry& geometry) {
    if (!geometry.uvs[1].empty()) return 2;
    return geometry.uvs[0].empty() ? 0 : 1;
}

/// The absorption coefficient, by the Beer-Lambert law.
vec3 absorption_of(const Material& material) {
    const auto channel = [&](int i) { return -std::log(std::clamp(material.volume_color[i], 1e-9F, 1.0F)); };
    return vec3(channel(0), channel(1), channel(2)) / std::max(material.volume_distance, 1e-20F);
}

shared::Material device_material(const Material& material, std::span<const TexelPool::Place> textures) {
    const auto slot = [&](const TextureSlot& map) -> shared::TextureSlot {
        if (map.texture < 0) return {};
        const TexelPool::Place& place = textures[map.texture];
        const int options = static_cast<int>(map.wrap_u) | static_cast<int>(map.wrap_v) << 8 | map.uv_set << 16 |
                            static_cast<int>(map.nearest) << 24;
        return {vec4(map.u_row, 0), vec4(map.v_row, 0), place.first,
                place.size.width,   place.size.height,  static_cast<uint32_t>(options)};
    };
    const bool blends = material.alpha_mode == AlphaMode::blend;
    // Where alpha blending has to become an alpha test, this cutoff keeps both an evenly tinted pane and a painted
    // outline.
    const float blend_cutoff = material.alpha > 0 ? 0.5F * material.alpha : 1;
    return {
        .color = vec4(material.color, material.alpha),
        .emission = vec4(material.emission, 0),
        .color_map = slot(material.color_map),
        .metallic_roughness_map = slot(material.metallic_roughness_map),
        .normal_map = slot(material.normal_map),
        .emission_map = slot(material.emission_map),
        .transmission_map = slot(material.transmission_map),
        .specular_map = slot(material.specular_map),
        .specular_color_map = slot(material.specular_color_map),
        .sheen_map = slot(material.sheen_map),
        .sheen_roughness_map = slot(material.sheen_roughness_map),
        .specular_color = vec4(material.specular_color, 0),
        .sheen = vec4(material.sheen, material.sheen_roughness),
        .absorption = vec4(absorption_of(material), 0),
        .alpha_cutoff = blends ? blend_cutoff : material.alpha_cutoff,
        .metallic = material.metallic,
        .roughness = material.roughness,
        .specular = material.specular,
        .ior = material.ior,
        .normal_scale = material.normal_scale,
        .unlit = material.unlit,
        .blends = blends,
        .transmission = material.transmission,
        .thin = material.thin,
        .coat = material.coat,
        .coat_roughness = material.coat_roughness,
    };
}

bool has_tints(const Material& material) {
    return material.specular_color != vec3(1) || material.sheen != vec3(0) || material.specular_map.texture >= 0 ||
           material.specular_color_map.texture >= 0;
}

}  // namespace

DeviceScene::GeometryBuffers::GeometryBuffers(const Context& context, const Scene& scene)
    : geometry(scene.geometry), sphere_count(scene.spheres.size()), deformer(context, *geometry) {
    const Geometry& mesh = *geometry;
    const size_t count = mesh.positions.size();
    vertices = generate<vec4>(context, count, "the vertices", [&](size_t i) {
        return vec4(mesh.positions[i],
                    shared::as_float(mesh.normals.empty() ? NO_NORMAL : pack_normal(mesh.normals[i])));
    });
    uvs = generate<vec2>(context, count * uv_sets(mesh), "the texture coordinates", [&](size_t i) {
        const std::vector<vec2>& set = mesh.uvs.at(i / count);
        return set.empty() ? vec2(0) : set[i % count];
    });
    colors = generate<shared::uint2>(context, mesh.colors.size(), "the vertex colours", [&](size_t i) {
        const vec4& color = mesh.colors[i];
        return shared::uint2(glm::packUnorm2x16({color.r, color.g}), glm::packUnorm2x16({color.b, color.a}));
    });
    primitives = {context, primitives_of(scene), "the triangles"};

    const Device& device = context.device();
    TexelPool pool = pool_textures(scene, std::min(device.max_allocation, device.global_memory / 2));
    texels = {context, pool.texels, "the textures"};
    textures = std::move(pool.places);
    warning = std::move(pool.warning);
}

DeviceScene::DeviceScene(Compute& compute, const Scene& scene, const DeviceScene* earlier)
    : levels_(scene), records_(scene), pose_(scene) {
    const Context& context = compute.context;
    const bool reusable = earlier != nullptr && earlier->geometry_buffers_->geometry == scene.geometry &&
                          earlier->geometry_buffers_->sphere_count == scene.spheres.size();
    geometry_buffers_ = reusable ? earlier->geometry_buffers_ : std::make_shared<GeometryBuffers>(context, scene);
    const Geometry& geometry = *scene.geometry;
    counts_ = {
        .triangles = static_cast<uint32_t>(geometry.triangles.size()),
        .primitives = primitive_count(scene),
        .uv_sets = uv_sets(geometry),
        .vertices = static_cast<uint32_t>(geometry.positions.size()),
        .has_colors = !geometry.colors.empty(),
    };
    uploaded_spheres_ = device_spheres(scene);
    spheres_ = {context, uploaded_spheres_, "the spheres"};
    upload_parts(context, scene);
    upload_materials(context, scene);
    instances_ = {context, levels_.instance_count(), "the instances"};
    upload_instances(scene, 0, levels_.instance_count());
    geometry_buffers_->deformer.deform(compute, pose_, geometry_buffers_->vertices);
}

StaleTrees DeviceScene::update(Compute& compute, const Scene& scene, const SceneChanges& before) {
    const Context& context = compute.context;
    StaleTrees stale;
    std::vector<uint32_t> objects;
    for (const auto& [object, was] : before.objects) objects.push_back(object);
    const uint32_t earlier_instances = levels_.instance_count();
    levels_.lift(scene, objects);
    if (!objects.empty() || !before.materials.empty()) stale.all = upload_parts(context, scene);
    if (!before.materials.empty()) upload_materials(context, scene);
    if (std::vector<vec4> spheres = objects.empty() ? uploaded_spheres_ : device_spheres(scene);
        spheres != uploaded_spheres_) {
        spheres_.write(spheres);
        uploaded_spheres_ = std::move(spheres);
    }

    std::vector<uint32_t> changed;
    if (before.playhead != scene.playhead) {
        pose_ = Pose(scene);
        stale.deformed = geometry_buffers_->deformer.deform(compute, pose_, geometry_buffers_->vertices);
        changed = records_.animated();
    }
    for (const uint32_t edited : objects) {
        for (const uint32_t object : records_.dependants_of(edited)) {
            for (const uint32_t instance : levels_.instances_of(object)) changed.push_back(instance);
        }
    }
    std::sort(changed.begin(), changed.end());
    instances_.grow(context, levels_.instance_count(), earlier_instances, "the instances");
    // The overhead of one more copy to the device equals that of this many records, so smaller gaps are uploaded too.
    constexpr uint32_t max_gap = 256;
    for (auto first = changed.begin(); first != changed.end();) {
        auto last = std::adjacent_find(first, changed.end(), [](uint32_t a, uint32_t b) { return b - a > max_gap; });
        if (last == changed.end()) --last;
        upload_instances(scene, *first, *last + 1);
        first = last + 1;
    }
    stale.tlas = !changed.empty();
    return stale;
}

bool DeviceScene::upload_parts(const Context& context, const Scene& scene) {
    std::vector<shared::Part> parts = device_parts(scene, levels_, records_.part_shifts());
    uint32_t in_any = 0;
    uint32_t in_all = ~0U;
    uint32_t differences = 0;
    for (size_t i = 0; i < parts.size(); ++i) {
        in_any |= parts[i].flags;
        in_all &= parts[i].flags;
        differences |= uploaded_parts_.empty() ? ~0U : parts[i].flags ^ uploaded_parts_[i].flags;
    }
    defines_ = Defines()
                   .with("HAS_SPHERES", !scene.spheres.empty())
                   .with("HAS_CUT_OUTS", (in_any & PART_IS_CUT_OUT) != 0)
                   .with("HAS_GLASS", (in_any & PART_IS_GLASS) != 0)
                   .with("HAS_ONE_SIDED", (in_any & PART_IS_ONE_SIDED) != 0)
                   .with("HAS_TINTS", std::any_of(scene.materials.begin(), scene.materials.end(), has_tints))
                   .with("HAS_HIDDEN", (in_all & PART_STOPS_LIGHT) == 0)
                   .with("TWO_LEVEL", levels_.is_two_level());
    parts_.reserve(context, parts.size(), "the objects");
    if (differences != 0) parts_.write(parts);
    uploaded_parts_ = std::move(parts);
    return (differences & PART_MAY_BE_CUT_OUT) != 0;
}

void DeviceScene::upload_materials(const Context& context, const Scene& scene) {
    has_blends_ = std::any_of(scene.materials.begin(), scene.materials.end(),
                              [](const Material& material) { return material.alpha_mode == AlphaMode::blend; });
    materials_ = generate<shared::Material>(context, scene.materials.size(), "the materials", [&](size_t i) {
        return device_material(scene.materials[i], geometry_buffers_->textures);
    });
}

void DeviceScene::upload_instances(const Scene& scene, uint32_t first, uint32_t end) {
    std::vector<shared::Instance> records(end - first);
    tbb::parallel_for(tbb::blocked_range(first, end, 1024), [&](const tbb::blocked_range<uint32_t>& some) {
        for (uint32_t instance = some.begin(); instance < some.end(); ++instance)
            records[instance - first] = record_of(scene, instance);
    });
    instances_.write(records, first);
}

size_t DeviceScene::geometry_bytes() const {
    return bytes_in(geometry_buffers_->vertices, geometry_buffers_->uvs, geometry_buffers_->colors,
                    geometry_buffers_->primitives, spheres_, parts_, instances_) +
           geometry_buffers_->deformer.bytes();
}

}  // namespace gnomon
