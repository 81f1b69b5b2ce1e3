#include "tests/support/instances.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <numbers>

#include "engine/scene/animation.h"

namespace gnomon::test {
namespace {

/// The skinning weight of the joint that rotates.
double weight_at(const dvec3& rest) {
    return std::clamp(0.5 + rest.y / 2, 0.0, 1.0);
}

animation::Numbers numbers(std::vector<float> values) {
    return std::make_shared<std::vector<float>>(std::move(values));
}

}  // namespace

Mesh under(const dmat4& matrix, Mesh mesh) {
    for (dvec3& position : mesh.positions) position = matrix * dvec4(position, 1);
    for (vec3& normal : mesh.normals) normal = glm::normalize(dvec3(normal) * glm::inverse(dmat3(matrix)));
    if (glm::determinant(matrix) < 0) {
        for (uvec3& corners : mesh.triangles) std::swap(corners.y, corners.z);
    }
    return mesh;
}

Twins::Twins(const std::vector<Mesh>& meshes, const std::vector<Copy>& copies, const std::vector<Mesh>& alone,
             const std::vector<Texture>& textures) {
    std::vector<Mesh> placed;
    placed.reserve(copies.size());
    for (const Copy& copy : copies) placed.push_back(under(copy.matrix, meshes.at(copy.mesh)));
    placed.insert(placed.end(), alone.begin(), alone.end());
    instanced = baked = scene_of(placed, textures);

    std::vector<Mesh> stored = meshes;
    stored.insert(stored.end(), alone.begin(), alone.end());
    const auto geometry = std::make_shared<Geometry>(*scene_of(stored, textures).geometry);
    for (uint32_t index = 0; index < stored.size(); ++index) {
        Part& part = geometry->parts[index];
        const bool is_shared = index < meshes.size();
        part.object = part.material = is_shared ? 0 : static_cast<uint32_t>(copies.size() + index - meshes.size());
        if (is_shared) geometry->meshes.push_back({index, 1, part.first_triangle, part.triangle_count});
    }
    uint64_t number = 0;
    for (uint32_t object = 0; object < copies.size(); ++object) {
        geometry->instances.push_back(
            {copies[object].matrix, copies[object].mesh, object, static_cast<int32_t>(object), number});
        number += meshes[copies[object].mesh].triangles.size();
    }
    const uint32_t shared = geometry->meshes.back().first_triangle + geometry->meshes.back().triangle_count;
    geometry->gaps = {{shared, number - shared}};
    instanced.geometry = geometry;
}

dmat4 any_matrix(Dice& dice, double size, const dvec3& place) {
    dmat4 shear(1);
    shear[1].x = dice.between(-1, 1);
    const dvec3 scale = size * (dvec3(1) + dice.in_cube(0.6)) * dvec3(dice.unit() < 0.5 ? -1 : 1, 1, 1);
    return matrix_of({place, dice.in_cube(180), scale}) * shear;
}

Scene bending_scene(uint32_t rings) {
    Scene scene = Twins({ball(rings)}, {{0, dmat4(1)}}).instanced;
    const auto geometry = std::make_shared<Geometry>(*scene.geometry);
    const auto hierarchy = std::make_shared<animation::TrsHierarchy>();
    const auto half = static_cast<float>(std::sqrt(0.5));
    hierarchy->add_clip(
        {{0, animation::Path::rotation, animation::Interpolation::linear, numbers({0, 1}),
          numbers({0, 0, 0, 1, 0, 0, half, half})},
         {1, animation::Path::weights, animation::Interpolation::linear, numbers({0, 1}), numbers({0, 1})}});
    const auto deformer = std::make_shared<animation::Deformer>(
        animation::Deformer{hierarchy, {{}, hierarchy->attach_node({}, {}, true)}, 1, {0}});
    for (const vec3& rest : geometry->positions) {
        const auto weight = static_cast<float>(weight_at(rest));
        deformer->influences.push_back(std::array<animation::Influence, 2>{{{0, 1 - weight}, {1, weight}}});
        deformer->morph_deltas.push_back(std::array{animation::MorphDelta{rest, 0, vec3(0)}});
    }
    geometry->meshes.front().deformer = deformer;
    geometry->clips = {{"Bend", 1, {{hierarchy, 0}}}};
    scene.geometry = geometry;
    return scene;
}

Mesh bent(Mesh mesh, double seconds) {
    const double angle = seconds * std::numbers::pi / 2;
    const dmat3 turn(std::cos(angle), std::sin(angle), 0, -std::sin(angle), std::cos(angle), 0, 0, 0, 1);
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const double weight = weight_at(mesh.positions[vertex]);
        const dmat3 blend = (1 - weight) * dmat3(1) + weight * turn;
        mesh.positions[vertex] = blend * ((1 + seconds) * mesh.positions[vertex]);
        mesh.normals[vertex] = glm::normalize(dvec3(mesh.normals[vertex]) * glm::inverse(blend));
    }
    return mesh;
}

}  // namespace gnomon::test
