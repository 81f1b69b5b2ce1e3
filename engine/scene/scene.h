#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/mat4x3.hpp>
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

namespace animation {
struct Deformer;
struct Hierarchy;
struct Motion;
}  // namespace animation

/// Triangles that are stored once, in a space of their own, and show only where instances place them. Their parts have
/// the object and the materials of the first instance.
struct StoredMesh {
    uint32_t first_part = 0;
    uint32_t part_count = 0;
    uint32_t first_triangle = 0;
    uint32_t triangle_count = 0;
    dvec3 origin{0};                                      ///< from which its positions are measured
    std::shared_ptr<const animation::Deformer> deformer;  ///< its skin and morphs, if they move
};

struct MeshInstance {
    glm::dmat4x3 transform{1};  ///< into the file's coordinates, after `motion`
    uint32_t mesh = 0;
    uint32_t object = 0;
    int32_t material_shift = 0;  ///< is added to the material of each part
    uint64_t first_number = 0;   ///< of its first triangle, in the file's order
    std::shared_ptr<const animation::Motion> motion;
};

/// From this primitive on, so many more triangles come earlier in the file's order than are stored earlier. It may be
/// fewer, modulo 2^64.
struct NumberingGap {
    uint32_t primitive = 0;
    uint64_t triangles = 0;
};

/// A run of objects that the file holds together, such as a node's descendants.
struct ObjectGroup {
    std::string name;
    uint32_t first_object = 0;
    uint32_t object_count = 0;
};

struct AnimationClip {
    std::string name;
    double seconds = 0;
    /// Of each model that has a clip of this name, the nodes and the number of that clip.
    std::vector<std::pair<std::shared_ptr<const animation::Hierarchy>, size_t>> tracks;
};

/// A moment of one of the geometry's clips. Past its end the last pose holds.
struct Playhead {
    uint32_t clip = 0;
    double seconds = 0;

    bool operator==(const Playhead&) const = default;
};

/// The heavy share of a scene, which never changes once it is loaded. Transforms are baked into all triangles but those
/// of `meshes`, of which `load_scene` leaves none unless it is asked to.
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

    /// They cover the first parts and triangles, in order.
    std::vector<StoredMesh> meshes;
    /// In the order of their objects.
    std::vector<MeshInstance> instances;
    std::vector<NumberingGap> gaps;  ///< rising
    uint64_t dropped_in_all = 0;     ///< every instance counted; 0 without instances
    /// Two either nest or do not meet, and each comes before those within it.
    std::vector<ObjectGroup> groups;
    std::vector<AnimationClip> clips;
};

/// What the user sees as one thing: a mesh or a sphere.
struct Object {
    std::string name;
    Bounds bounds;  ///< in the file's coordinates and the default pose, before any edit
    dvec3 offset{0};
    bool hidden = false;
    bool casts_shadow = true;
    /// It is scaled, and then turned about X, Y and Z in that order, around the middle of `bounds`. A sphere stays
    /// round, with the volume that the scale gives it.
    dvec3 rotate{0};  ///< in degrees
    dvec3 scale{1};

    bool operator==(const Object&) const = default;
};

struct Sphere {
    dvec3 center{0};  ///< in the file's coordinates, without its object's offset
    double radius = 1;
    uint32_t object = 0;
    uint32_t material = 0;

    bool operator==(const Sphere&) const = default;
};

/// Scaled, then turned about X, Y and Z in that order, then moved.
struct ModelCopy {
    dvec3 translate{0};
    dvec3 rotate{0};  ///< in degrees
    dvec3 scale{1};

    bool operator==(const ModelCopy&) const = default;
};

/// A model that a scene was made from. It is scaled, then turned about X, Y and Z in that order, then moved.
struct ModelSource {
    std::filesystem::path file;  ///< empty for the built-in scene
    dvec3 translate{0};
    dvec3 rotate{0};  ///< in degrees
    dvec3 scale{1};
    bool builtin = false;
    /// If there are any, the model shows once for each, which takes it on from there.
    std::vector<ModelCopy> scatter;

    bool operator==(const ModelSource&) const = default;
};

/// A camera or a light that hangs from a node that moves.
struct AttachedNode {
    std::optional<uint32_t> light;  ///< among the scene's; none for its camera
    glm::dmat4x3 transform{1};      ///< after `motion`
    std::shared_ptr<const animation::Motion> motion;
};

struct FileSettings;
std::shared_ptr<const FileSettings> no_file_settings();

/// Cheap to copy. Primitives are numbered with the kept triangles first, then the spheres.
struct Scene {
    std::filesystem::path file;  ///< empty for the built-in scene
    std::shared_ptr<const Geometry> geometry = std::make_shared<Geometry>();
    std::vector<Object> objects;
    std::vector<Sphere> spheres;
    std::vector<Material> materials;
    std::set<uint32_t> edited_materials;  ///< those that differ from their model's

    /// What its files state about the camera, the lights and the picture. It is never null. To use or change those,
    /// take the `Settings` that `settings_for` makes of it.
    std::shared_ptr<const FileSettings> stated = no_file_settings();

    std::vector<ModelSource> models;
    /// Every file that was read, once each, `file` first.
    std::vector<std::filesystem::path> sources;
    std::vector<std::string> warnings;

    std::optional<Playhead> playhead;  ///< without one, the default pose
    std::vector<AttachedNode> attached_nodes;

    Unit unit = Unit::unknown;         ///< as its models state it
    std::vector<std::string> repairs;  ///< those of the warnings that are routine, and cost the picture nothing
};

/// Whether it is a model that was opened by itself, with no scene file.
bool is_lone_model(const Scene& scene);

/// With its edits, in the default pose. That of an object that is turned is loose.
Bounds bounds_of(const Object& object);
/// Of every object that is not hidden, in the default pose.
Bounds bounds_of(const Scene& scene);
/// A ground just under `bounds`.
Ground ground_under(const Bounds& bounds, const dvec3& zenith);
/// Of every instance, in the default pose.
double triangle_area(const Geometry& geometry);
// Every instance counts in these two.
uint64_t placed_triangles(const Geometry& geometry);
uint64_t dropped_triangles(const Geometry& geometry);

/// Those that are stored.
uint32_t primitive_count(const Scene& scene);
/// The part that holds a primitive. A sphere is a part of its own, with no triangles.
Part part_of(const Scene& scene, uint32_t primitive, std::optional<uint32_t> instance = {});
/// A primitive's number in the file's order, which counts dropped triangles too, for a geometry without instances.
uint32_t number_in_file(const Geometry& geometry, uint32_t primitive);
/// The same for any geometry. Instances count one after another.
uint64_t number_in_file(const Geometry& geometry, uint32_t primitive, std::optional<uint32_t> instance);

}  // namespace gnomon
