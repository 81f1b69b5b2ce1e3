#pragma once

#include <random>

#include "engine/scene/scene.h"

namespace gnomon::test {

/// A seeded generator of random numbers, points and directions.
class Dice {
public:
    explicit Dice(uint32_t seed) : engine_(seed) {}

    /// In [0, 1).
    double unit() { return static_cast<double>(engine_()) / 4294967296.0; }
    double between(double low, double high) { return low + (high - low) * unit(); }
    dvec3 in_cube(double half_side) {
        return {between(-half_side, half_side), between(-half_side, half_side), between(-half_side, half_side)};
    }
    dvec3 direction();

private:
    std::mt19937 engine_;
};

struct Mesh {
    std::vector<dvec3> positions;
    std::vector<uvec3> triangles;
    std::vector<vec3> normals;
    std::vector<vec2> uvs;

    /// Returns the mesh scaled about the origin, then rotated by `angle` about a slanted axis, then translated.
    Mesh placed(double scale, double angle = 0, const dvec3& move = dvec3(0)) const;
};

/// Rotates a vector as `Mesh::placed` does.
dvec3 turned(const dvec3& vector, double angle);

/// A parallelogram, with UVs from 0 to 1.
Mesh quad(const dvec3& corner, const dvec3& across, const dvec3& along);
/// A horizontal square around the origin that faces up, with `cells` cells along each side.
Mesh floor_mesh(double half_side, uint32_t cells = 1);
Mesh box(const dvec3& low, const dvec3& high);
/// A closed sphere mesh, with radius 1 and smooth normals. `bumps` is how far the radius varies.
Mesh ball(uint32_t rings, double bumps = 0);
/// A triangle soup: `count` triangles of about that size, anywhere in the cube from -1 to 1.
Mesh soup(uint32_t count, double size, uint32_t seed);

/// Each mesh becomes an object with a material of its own. Both are numbered in the order given.
Scene scene_of(const std::vector<Mesh>& meshes, std::vector<Texture> textures = {});
void add_sphere(Scene& scene, const dvec3& center, double radius, const Material& material = {});
/// `count` random spheres in the cube from -1 to 1.
Scene sphere_cloud(uint32_t count, uint32_t seed);

/// The mesh as an OBJ file, with every digit of its positions.
std::string obj_text(const std::vector<Mesh>& meshes);

}  // namespace gnomon::test
