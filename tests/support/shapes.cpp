#include "tests/support/shapes.h"

#include <fmt/format.h>

#include <numbers>

namespace gnomon::test {

dvec3 Dice::direction() {
    const double z = between(-1, 1);
    const double turn = between(0, 2 * std::numbers::pi);
    return {std::sqrt(1 - z * z) * std::cos(turn), std::sqrt(1 - z * z) * std::sin(turn), z};
}

dvec3 turned(const dvec3& vector, double angle) {
    const dvec3 axis = glm::normalize(dvec3(3, 1, 2));
    return vector * std::cos(angle) + glm::cross(axis, vector) * std::sin(angle) +
           axis * glm::dot(axis, vector) * (1 - std::cos(angle));
}

Mesh Mesh::placed(double scale, double angle, const dvec3& move) const {
    Mesh mesh = *this;
    for (dvec3& position : mesh.positions) position = turned(position * scale, angle) + move;
    for (vec3& normal : mesh.normals) normal = turned(normal, angle);
    return mesh;
}

Mesh quad(const dvec3& corner, const dvec3& across, const dvec3& along) {
    return {{corner, corner + across, corner + across + along, corner + along},
            {{0, 1, 2}, {0, 2, 3}},
            {},
            {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
}

Mesh floor_mesh(double half_side, uint32_t cells) {
    Mesh mesh;
    const uint32_t side = cells + 1;
    for (uint32_t z = 0; z < side; ++z) {
        for (uint32_t x = 0; x < side; ++x) {
            mesh.positions.push_back(half_side * dvec3(2.0 * x / cells - 1, 0, 2.0 * z / cells - 1));
            if (x == cells || z == cells) continue;
            const uint32_t first = z * side + x;
            mesh.triangles.emplace_back(first, first + side, first + side + 1);
            mesh.triangles.emplace_back(first, first + side + 1, first + 1);
        }
    }
    return mesh;
}

Mesh box(const dvec3& low, const dvec3& high) {
    Mesh mesh;
    for (int corner = 0; corner < 8; ++corner) {
        mesh.positions.emplace_back(corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                                    corner & 4 ? high.z : low.z);
    }
    for (const glm::uvec4 face :
         {glm::uvec4(0, 2, 3, 1), {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}) {
        mesh.triangles.emplace_back(face.x, face.y, face.z);
        mesh.triangles.emplace_back(face.x, face.z, face.w);
    }
    return mesh;
}

Mesh ball(uint32_t rings, double bumps) {
    const uint32_t around = 2 * rings;
    Dice dice(rings);
    Mesh mesh;
    const auto add = [&](const dvec3& direction) {
        mesh.positions.push_back(direction * (1 + bumps * dice.between(-1, 1)));
        mesh.normals.emplace_back(direction);
    };
    add({0, 1, 0});
    add({0, -1, 0});
    for (uint32_t ring = 1; ring < rings; ++ring) {
        for (uint32_t step = 0; step < around; ++step) {
            const double down = std::numbers::pi * ring / rings;
            const double turn = std::numbers::pi * step / rings;
            add({std::sin(down) * std::sin(turn), std::cos(down), std::sin(down) * std::cos(turn)});
        }
    }
    const auto vertex = [&](uint32_t ring, uint32_t step) {
        return ring == 0 ? 0 : ring == rings ? 1 : 2 + (ring - 1) * around + step % around;
    };
    for (uint32_t ring = 0; ring < rings; ++ring) {
        for (uint32_t step = 0; step < around; ++step) {
            const uint32_t first = vertex(ring, step);
            const uint32_t opposite = vertex(ring + 1, step + 1);
            if (ring + 1 < rings) mesh.triangles.emplace_back(first, vertex(ring + 1, step), opposite);
            if (ring > 0) mesh.triangles.emplace_back(first, opposite, vertex(ring, step + 1));
        }
    }
    return mesh;
}

Mesh soup(uint32_t count, double size, uint32_t seed) {
    Dice dice(seed);
    Mesh mesh;
    for (uint32_t i = 0; i < count; ++i) {
        const dvec3 center = dice.in_cube(1);
        for (int corner = 0; corner < 3; ++corner) mesh.positions.push_back(center + dice.in_cube(size));
        mesh.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
    }
    return mesh;
}

Scene scene_of(const std::vector<Mesh>& meshes, std::vector<Texture> textures) {
    Scene scene;
    Geometry geometry;
    for (const Mesh& mesh : meshes) {
        const auto index = static_cast<uint32_t>(scene.objects.size());
        const auto base = static_cast<uint32_t>(geometry.positions.size());
        geometry.parts.push_back({static_cast<uint32_t>(geometry.triangles.size()),
                                  static_cast<uint32_t>(mesh.triangles.size()), index, index});
        Object object{.name = fmt::format("mesh {}", index)};
        for (size_t i = 0; i < mesh.positions.size(); ++i) {
            geometry.positions.emplace_back(mesh.positions[i]);
            geometry.normals.push_back(mesh.normals.empty() ? vec3(0) : mesh.normals[i]);
            geometry.uvs[0].push_back(mesh.uvs.empty() ? vec2(0) : mesh.uvs[i]);
            object.bounds.grow(dvec3(geometry.positions.back()));
        }
        for (const uvec3& corners : mesh.triangles) geometry.triangles.push_back(corners + base);
        scene.objects.push_back(object);
        scene.materials.emplace_back();
    }
    geometry.textures = std::move(textures);
    scene.geometry = std::make_shared<Geometry>(std::move(geometry));
    return scene;
}

void add_sphere(Scene& scene, const dvec3& center, double radius, const Material& material) {
    scene.spheres.push_back(
        {center, radius, static_cast<uint32_t>(scene.objects.size()), static_cast<uint32_t>(scene.materials.size())});
    scene.objects.push_back({fmt::format("sphere {}", scene.spheres.size() - 1), {center - radius, center + radius}});
    scene.materials.push_back(material);
}

Scene sphere_cloud(uint32_t count, uint32_t seed) {
    Dice dice(seed);
    Scene scene;
    for (uint32_t i = 0; i < count; ++i) {
        const dvec3 center = dice.in_cube(1);
        add_sphere(scene, center, dice.between(0.2, 0.7) / std::sqrt(count), {.color = 0.5 + dice.in_cube(0.4)});
    }
    return scene;
}

std::string obj_text(const std::vector<Mesh>& meshes) {
    std::string text;
    size_t base = 1;
    for (const Mesh& mesh : meshes) {
        text += fmt::format("o mesh {}\ns off\n", &mesh - meshes.data());
        for (const dvec3& p : mesh.positions) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
        for (const uvec3& t : mesh.triangles) text += fmt::format("f {} {} {}\n", base + t.x, base + t.y, base + t.z);
        base += mesh.positions.size();
    }
    return text;
}

}  // namespace gnomon::test
