#include "engine/formats/model.h"

#include <algorithm>
#include <map>

#include "engine/formats/conventions.h"
#include "engine/formats/limits.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

template <class T>
void move_onto(std::vector<T>& list, std::vector<T>& more) {
    if (list.empty()) {
        list = std::move(more);
    } else {
        std::move(more.begin(), more.end(), std::back_inserter(list));
    }
}

/// Concatenates two attribute lists. An empty list stands for `none` in every entry.
template <class T>
void join(std::vector<T>& list, size_t count, std::vector<T>& more, size_t more_count, const T& none) {
    if (list.empty() && more.empty()) return;
    list.resize(count, none);
    more.resize(more_count, none);
    move_onto(list, more);
}

/// Offsets the indices in `other`, so that it can be appended to `model`.
void renumber(Model& other, const Model& model) {
    const auto objects = static_cast<uint32_t>(model.scene.objects.size());
    const auto materials = static_cast<uint32_t>(model.scene.materials.size());
    for (uvec3& corners : other.triangles) corners += static_cast<uint32_t>(model.positions.size());
    for (Part& part : other.parts) {
        part.first_triangle += static_cast<uint32_t>(model.triangles.size());
        part.object += objects;
        part.material += materials;
    }
    for (uint32_t& material : other.alpha_by_map) material += materials;
    for (Placement& placement : other.placements) {
        placement.first_object += objects;
        placement.first_material += materials;
        placement.triangles_before += static_cast<uint32_t>(model.triangles.size());
    }
    for (ObjectGroup& group : other.groups) group.first_object += objects;
}

/// Clips with the same name in several models are merged, and so play together.
void merge_clips(std::vector<AnimationClip>& clips, std::vector<AnimationClip>& more) {
    std::multimap<std::string, size_t> free;
    for (size_t index = 0; index < clips.size() && !more.empty(); ++index) free.emplace(clips[index].name, index);
    for (AnimationClip& clip : more) {
        const auto same_name = free.lower_bound(clip.name);
        if (same_name == free.end() || same_name->first != clip.name) {
            clips.push_back(std::move(clip));
            continue;
        }
        AnimationClip& merged = clips[same_name->second];
        merged.seconds = std::max(merged.seconds, clip.seconds);
        move_onto(merged.tracks, clip.tracks);
        free.erase(same_name);
    }
}

void append(FileSettings& stated, FileSettings& other) {
    if (other.lights) move_onto(stated.lights ? *stated.lights : stated.lights.emplace(), *other.lights);
    if (!stated.camera) stated.camera = other.camera;
    if (!stated.environment) stated.environment = other.environment;
    if (!stated.zenith) stated.zenith = other.zenith;
    if (!stated.exposure) stated.exposure = other.exposure;
    if (!stated.site) stated.site = other.site;
    move_onto(stated.cameras, other.cameras);
}

void append(Scene& scene, Scene& other) {
    move_onto(scene.objects, other.objects);
    move_onto(scene.spheres, other.spheres);
    move_onto(scene.materials, other.materials);
    move_onto(scene.models, other.models);
    move_onto(scene.sources, other.sources);
    move_onto(scene.warnings, other.warnings);
    if (scene.unit == Unit::unknown) scene.unit = other.unit;
    move_onto(scene.repairs, other.repairs);
}

}  // namespace

std::optional<Texture> try_to_decode(const TextureSource& source, Warnings& warnings) {
    try {
        return source(warnings);
    } catch (const Error& error) {
        warnings.emplace_back(error.what());
        return std::nullopt;
    }
}

void note_repair(Scene& scene, std::string text) {
    scene.warnings.push_back(text);
    scene.repairs.push_back(std::move(text));
}

uint32_t add_object(Model& model, std::string name) {
    model.scene.objects.push_back({.name = std::move(name)});
    return static_cast<uint32_t>(model.scene.objects.size() - 1);
}

uint32_t add_material(Model& model, Material material) {
    model.scene.materials.push_back(std::move(material));
    return static_cast<uint32_t>(model.scene.materials.size() - 1);
}

int add_texture(Model& model, TextureSource source) {
    model.textures.push_back(std::move(source));
    return static_cast<int>(model.textures.size() - 1);
}

void close_part(Model& model, uint32_t object, uint32_t material) {
    require_within_limits(model.triangles.size(), model.positions.size());
    Part* last = model.parts.empty() ? nullptr : &model.parts.back();
    const uint32_t first = last == nullptr ? 0 : last->first_triangle + last->triangle_count;
    const uint32_t count = static_cast<uint32_t>(model.triangles.size()) - first;
    if (last != nullptr && last->object == object && last->material == material) {
        last->triangle_count += count;
    } else if (count > 0) {
        model.parts.push_back({first, count, object, material});
    }
}

void append(Model& model, Model other) {
    const size_t vertices = model.positions.size();
    const size_t more_vertices = other.positions.size();
    require_within_limits(model.triangles.size() + other.triangles.size(), vertices + more_vertices);
    renumber(other, model);
    for_each_attribute([&](auto& list, auto& more, auto none) { join(list, vertices, more, more_vertices, none); },
                       model, other);
    join(model.smoothing, model.triangles.size(), other.smoothing, other.triangles.size(), smooth_by_crease);
    move_onto(model.positions, other.positions);
    move_onto(model.triangles, other.triangles);
    move_onto(model.parts, other.parts);
    move_onto(model.alpha_by_map, other.alpha_by_map);
    move_onto(model.placements, other.placements);
    move_onto(model.groups, other.groups);
    merge_clips(model.clips, other.clips);
    append_scene(model, std::move(other.scene), std::move(other.stated), static_cast<int>(model.textures.size()));
    move_onto(model.textures, other.textures);
}

void append_scene(Model& model, Scene other, FileSettings stated, int first_texture) {
    require_object_count(model.scene.objects.size() + other.objects.size());
    for (Sphere& sphere : other.spheres) {
        sphere.object += static_cast<uint32_t>(model.scene.objects.size());
        sphere.material += static_cast<uint32_t>(model.scene.materials.size());
    }
    for (Material& material : other.materials) {
        for (TextureSlot* slot : slots_of(material)) {
            if (slot->texture >= 0) slot->texture += first_texture;
        }
    }
    for (AttachedNode& attached : other.attached_nodes) {
        if (attached.light ? !stated.lights : model.stated.camera.has_value()) continue;
        if (attached.light && model.stated.lights)
            *attached.light += static_cast<uint32_t>(model.stated.lights->size());
        model.scene.attached_nodes.push_back(std::move(attached));
    }
    append(model.scene, other);
    append(model.stated, stated);
}

void add_attached_node(Scene& scene, std::shared_ptr<const animation::Hierarchy> hierarchy,
                       const animation::Attachment& space, std::optional<uint32_t> light) {
    if (space.node)
        scene.attached_nodes.push_back(
            {light, dmat4(1), std::make_shared<animation::Motion>(animation::Motion{std::move(hierarchy), space})});
}

Placement placement_in(std::shared_ptr<const animation::Hierarchy> hierarchy, const animation::Attachment& space,
                       std::shared_ptr<Model> prototype, uint32_t object) {
    if (!space.node) return {std::move(prototype), space.default_pose, nullptr, object};
    return {std::move(prototype), dmat4(1),
            std::make_shared<animation::Motion>(animation::Motion{std::move(hierarchy), space}), object};
}

void place(Model& model, Placement placement) {
    placement.triangles_before = static_cast<uint32_t>(model.triangles.size());
    model.placements.push_back(std::move(placement));
}

void close_group(Model& model, std::string name, size_t first_object) {
    const ObjectGroup group{std::move(name), static_cast<uint32_t>(first_object),
                            static_cast<uint32_t>(model.scene.objects.size() - first_object)};
    if (group.object_count > 1) model.groups.push_back(group);
}

void transform(Scene& scene, FileSettings& stated, const dmat4& matrix) {
    const dmat3 linear(matrix);
    const double scale = mean_scale(linear);
    const auto place = [&](dvec3& point) { point = linear * point + dvec3(matrix[3]); };
    for (Sphere& sphere : scene.spheres) {
        place(sphere.center);
        sphere.radius *= scale;
    }
    for (Material& material : scene.materials) material.volume_distance *= static_cast<float>(scale);
    for (AttachedNode& attached : scene.attached_nodes) attached.transform = matrix * dmat4(attached.transform);
    const auto place_camera = [&](Camera& camera) {
        place(camera.eye);
        place(camera.target);
        camera.up = linear * camera.up;
        camera.near_clip *= scale;
        camera.orthographic *= scale;
    };
    if (stated.camera) place_camera(*stated.camera);
    for (NamedCamera& named : stated.cameras) place_camera(named.camera);
    if (std::abs(scale - 1) > 1e-9) scene.unit = Unit::unknown;
    if (stated.zenith) stated.zenith = turned_zenith(*stated.zenith, linear);
    if (stated.site) stated.site->north = glm::normalize(linear * stated.site->north);
    if (!stated.lights) return;
    for (Light& light : *stated.lights) {
        place(light.position);
        light.direction = linear * light.direction;
        // Compensate for the inverse-square falloff, so that a model is lit equally brightly at any scale.
        if (light.kind != LightKind::sun) light.intensity *= scale * scale;
    }
}

void transform(Model& model, const dmat4& matrix) {
    if (matrix == dmat4(1)) return;
    const dmat3 linear(matrix);
    for (dvec3& position : model.positions) position = transformed(matrix, position);
    for (vec3& normal : model.normals) normal = transformed_normal(linear, normal);
    if (glm::determinant(linear) < 0) {
        for (uvec3& corners : model.triangles) std::swap(corners.y, corners.z);
    }
    for (Placement& placement : model.placements) placement.transform = matrix * dmat4(placement.transform);
    transform(model.scene, model.stated, matrix);
}

void bake_deformer(Model& model) {
    if (!model.deformer) return;
    const animation::Deformation default_pose = model.deformer->default_pose();
    for (uint32_t vertex = 0; vertex < model.positions.size(); ++vertex) {
        model.positions[vertex] = model.deformer->position(vertex, model.positions[vertex], default_pose);
        if (!model.normals.empty())
            model.normals[vertex] = model.deformer->normal(vertex, model.normals[vertex], default_pose);
    }
    model.deformer.reset();
}

void require_object_count(size_t objects) {
    if (objects > limits::objects) fail("it has more than the limit of {} objects", limits::objects);
}

void require_within_limits(size_t triangles, size_t vertices) {
    if (triangles > limits::triangles) fail("it has {} triangles, and the limit is {}", triangles, limits::triangles);
    if (vertices > limits::vertices) fail("it has {} vertices, and the limit is {}", vertices, limits::vertices);
}

}  // namespace gnomon
