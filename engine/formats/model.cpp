#include "engine/formats/model.h"

#include <algorithm>
#include <glm/mat3x3.hpp>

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

/// Joins two lists that may each be empty, to stand for `none` throughout.
template <class T>
void join(std::vector<T>& list, size_t count, std::vector<T>& more, size_t more_count, const T& none) {
    if (list.empty() && more.empty()) return;
    list.resize(count, none);
    more.resize(more_count, none);
    move_onto(list, more);
}

/// Makes the indices in `other` right for when it follows `model`.
void renumber(Model& other, const Model& model) {
    const auto objects = static_cast<uint32_t>(model.scene.objects.size());
    const auto materials = static_cast<uint32_t>(model.scene.materials.size());
    for (uvec3& corners : other.triangles) corners += static_cast<uint32_t>(model.positions.size());
    for (Part& part : other.parts) {
        part.first_triangle += static_cast<uint32_t>(model.triangles.size());
        part.object += objects;
        part.material += materials;
    }
    for (Sphere& sphere : other.scene.spheres) {
        sphere.object += objects;
        sphere.material += materials;
    }
    for (uint32_t& material : other.alpha_by_map) material += materials;
    for (Material& material : other.scene.materials) {
        for (TextureSlot* slot : slots_of(material)) {
            if (slot->texture >= 0) slot->texture += static_cast<int>(model.textures.size());
        }
    }
}

void append(Scene& scene, Scene& other) {
    move_onto(scene.objects, other.objects);
    move_onto(scene.spheres, other.spheres);
    move_onto(scene.materials, other.materials);
    move_onto(scene.models, other.models);
    move_onto(scene.sources, other.sources);
    move_onto(scene.warnings, other.warnings);
    if (other.lights) move_onto(scene.lights ? *scene.lights : scene.lights.emplace(), *other.lights);
    if (!scene.camera) scene.camera = other.camera;
    if (!scene.environment) scene.environment = other.environment;
    if (!scene.zenith) scene.zenith = other.zenith;
    if (!scene.exposure) scene.exposure = other.exposure;
}

void transform(Scene& scene, const dmat4& matrix) {
    const glm::dmat3 linear(matrix);
    const double scale = std::cbrt(std::abs(glm::determinant(linear)));
    const auto place = [&](dvec3& point) { point = linear * point + dvec3(matrix[3]); };
    for (Sphere& sphere : scene.spheres) {
        place(sphere.center);
        sphere.radius *= scale;
    }
    for (Material& material : scene.materials) material.volume_distance *= static_cast<float>(scale);
    if (scene.camera) {
        place(scene.camera->eye);
        place(scene.camera->target);
        scene.camera->up = linear * scene.camera->up;
        scene.camera->near_clip *= scale;
    }
    if (scene.zenith) {
        // A model that is laid on another axis takes its up along. One that is only tilted does not tilt the world.
        const dvec3 turned = glm::normalize(linear * *scene.zenith);
        if (glm::distance(turned, glm::round(turned)) < 1e-9) scene.zenith = glm::round(turned) + 0.0;
    }
    if (!scene.lights) return;
    for (Light& light : *scene.lights) {
        place(light.position);
        light.direction = linear * light.direction;
        // So that a model is lit as brightly at any scale.
        if (light.kind != LightKind::sun) light.intensity *= scale * scale;
    }
}

/// A turn about one axis, exact at right angles so that a model that is set upright keeps its level faces.
dmat4 rotation(int axis, double degrees) {
    const double angle = glm::radians(std::fmod(degrees, 360));
    dvec2 turn(std::cos(angle), std::sin(angle));
    if (std::fmod(degrees, 90) == 0) turn = glm::round(turn);
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    dmat4 matrix(1);
    matrix[first][first] = matrix[second][second] = turn.x;
    matrix[first][second] = turn.y;
    matrix[second][first] = -turn.y;
    return matrix;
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
    move_onto(model.textures, other.textures);
    append(model.scene, other.scene);
}

void transform(Model& model, const dmat4& matrix) {
    if (matrix == dmat4(1)) return;
    const glm::dmat3 linear(matrix);
    const bool mirrored = glm::determinant(linear) < 0;
    // The cofactors turn normals as the inverse transpose does, and exist for a map that flattens too.
    const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                               glm::cross(linear[0], linear[1]));
    for (dvec3& position : model.positions) position = linear * position + dvec3(matrix[3]);
    for (vec3& normal : model.normals) {
        const dvec3 turned = cofactors * dvec3(mirrored ? -normal : normal);
        normal = turned == dvec3(0) ? turned : glm::normalize(turned);
    }
    if (mirrored) {
        for (uvec3& corners : model.triangles) std::swap(corners.y, corners.z);
    }
    transform(model.scene, matrix);
}

dmat4 matrix_of(const ModelSource& source) {
    dmat4 matrix(1);
    for (int axis = 0; axis < 3; ++axis) matrix[axis][axis] = source.scale[axis];
    for (int axis = 0; axis < 3; ++axis) matrix = rotation(axis, source.rotate[axis]) * matrix;
    matrix[3] = glm::dvec4(source.translate, 1);
    return matrix;
}

void require_within_limits(size_t triangles, size_t vertices) {
    if (triangles > limits::triangles) fail("it has {} triangles, and the limit is {}", triangles, limits::triangles);
    if (vertices > limits::vertices) fail("it has {} vertices, and the limit is {}", vertices, limits::vertices);
}

}  // namespace gnomon
