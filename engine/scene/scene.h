#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/scene/camera.h"
#include "engine/scene/light.h"
#include "engine/scene/material.h"
#include "engine/scene/presentation.h"
#include "engine/scene/transport.h"

namespace gnomon {

/// A run of triangles with one object and one material.
struct Part {
    uint32_t first_triangle = 0;
    uint32_t triangle_count = 0;
    uint32_t object = 0;
    uint32_t material = 0;
    /// The object whose faces lie back to back with these, and show in place of their backs.
    std::optional<uint32_t> backed_by;
    float gap = 0;  ///< the most by which the two lie apart
};

/// The heavy share of a scene, which never changes once it is loaded. Transforms and instances are baked in.
struct Geometry {
    /// Where, in the file's coordinates, the positions are measured from. It is zero unless most of the scene lies
    /// farther from the origin than its own size.
    dvec3 origin{0};
    std::vector<vec3> positions;
    // Each attribute is either empty or has one entry a position. No two objects share a position's entry.
    std::vector<vec3> normals;  ///< of unit length, or zero for flat shading
    std::array<std::vector<vec2>, 2> uvs;
    std::vector<vec4> colors;  ///< linear, with alpha

    /// In the file's order, counter-clockwise from the front. Each is finite and has an area.
    std::vector<uvec3> triangles;
    /// They cover `triangles` in order, and none is empty.
    std::vector<Part> parts;
    /// The places in the file's order of the triangles that were dropped, rising.
    std::vector<uint32_t> dropped;
    std::vector<Texture> textures;
};

/// What the user sees as one thing: a mesh or a sphere.
struct Object {
    std::string name;
    Bounds bounds;  ///< in the file's coordinates, without `offset`
    dvec3 offset{0};
    bool hidden = false;
    bool casts_shadow = true;

    bool operator==(const Object&) const = default;
};

struct Sphere {
    dvec3 center{0};  ///< in the file's coordinates, without its object's offset
    double radius = 1;
    uint32_t object = 0;
    uint32_t material = 0;

    bool operator==(const Sphere&) const = default;
};

/// A model that a scene was made from. It is scaled, then turned about X, Y and Z in that order, then moved.
struct ModelSource {
    std::filesystem::path file;  ///< empty for the built-in scene
    dvec3 translate{0};
    dvec3 rotate{0};  ///< in degrees
    dvec3 scale{1};
    bool builtin = false;

    bool operator==(const ModelSource&) const = default;
};

/// Cheap to copy. Primitives are numbered with the kept triangles first, then the spheres.
struct Scene {
    std::filesystem::path file;  ///< empty for the built-in scene
    std::shared_ptr<const Geometry> geometry = std::make_shared<Geometry>();
    std::vector<Object> objects;
    std::vector<Sphere> spheres;
    std::vector<Material> materials;
    std::set<uint32_t> edited_materials;  ///< those that differ from their model's

    // What the file says about how to look at it.
    std::optional<Camera> camera;
    std::optional<std::vector<Light>> lights;
    std::optional<Environment> environment;
    std::optional<Ground> ground;
    std::optional<dvec3> zenith;
    std::optional<float> exposure;  ///< in stops
    std::optional<Transport> transport;

    std::vector<ModelSource> models;
    /// Every file that was read, once each, `file` first.
    std::vector<std::filesystem::path> sources;
    std::vector<std::string> warnings;

    std::optional<Presentation> presentation;  ///< if the file says
};

/// With its offset.
Bounds bounds_of(const Object& object);
/// Of every object that is not hidden.
Bounds bounds_of(const Scene& scene);
/// A ground just under `bounds`.
Ground ground_under(const Bounds& bounds, const dvec3& zenith);
double triangle_area(const Geometry& geometry);

uint32_t primitive_count(const Scene& scene);
/// The part that holds a primitive. A sphere is a part of its own, with no triangles.
Part part_of(const Scene& scene, uint32_t primitive);
/// A primitive's number in the file's order, which counts dropped triangles too.
uint32_t number_in_file(const Geometry& geometry, uint32_t primitive);

}  // namespace gnomon
