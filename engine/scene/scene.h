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
    /// The object whose faces lie back to back with these triangles, and show in place of their back faces.
    std::optional<uint32_t> backed_by;
    float gap = 0;  ///< the maximum distance between these triangles and those of `backed_by`
};

namespace animation {
struct Deformer;
struct Hierarchy;
struct Motion;
}  // namespace animation

/// An instanced mesh. Its triangles are stored once, in object space, and show only where instances place them. Its
/// parts have the object and the materials of the first instance.
struct StoredMesh {
    uint32_t first_part = 0;
    uint32_t part_count = 0;
    uint32_t first_triangle = 0;
    uint32_t triangle_count = 0;
    dvec3 origin{0};                                      ///< the point that its positions are relative to
    std::shared_ptr<const animation::Deformer> deformer;  ///< its skin and morph targets, if they are animated
};

struct MeshInstance {
    glm::dmat4x3 transform{1};  ///< to the file's coordinates, applied after `motion`
    uint32_t mesh = 0;
    uint32_t object = 0;
    int32_t material_shift = 0;  ///< added to the material index of each part
    uint64_t first_number = 0;   ///< the number of its first triangle in the file's order
    std::shared_ptr<const animation::Motion> motion;
};

/// From `primitive` on, add `triangles` to a stored triangle's number to get its number in the file's order. The offset
/// may be negative, modulo 2^64.
struct NumberingGap {
    uint32_t primitive = 0;
    uint64_t triangles = 0;
};

/// A run of objects that the file groups, such as a node's descendants.
struct ObjectGroup {
    std::string name;
    uint32_t first_object = 0;
    uint32_t object_count = 0;
    bool is_storey = false;  ///< a storey is kept even if it holds only one object, or all
};

struct AnimationClip {
    std::string name;
    double seconds = 0;
    /// For each model that has a clip of this name: its node hierarchy, and the clip's index in it.
    std::vector<std::pair<std::shared_ptr<const animation::Hierarchy>, size_t>> tracks;
};

/// A time in one of the geometry's clips. Past the clip's end, the last pose holds.
struct Playhead {
    uint32_t clip = 0;
    double seconds = 0;

    bool operator==(const Playhead&) const = default;
};

/// The bulk of a scene's data, which is immutable once loaded. Transforms are baked into all triangles except those of
/// `meshes`, and `load_scene` leaves `meshes` empty unless it is asked for instances.
struct Geometry {
    /// The point, in the file's coordinates, that the positions are relative to. It is zero unless most of the scene
    /// lies farther from the file's origin than its own size.
    dvec3 origin{0};
    std::vector<vec3> positions;
    // Each vertex attribute is either empty or has one entry for each position. No two objects share a vertex.
    std::vector<vec3> normals;  ///< of unit length, or zero for flat shading
    std::array<std::vector<vec2>, 2> uvs;
    std::vector<vec4> colors;  ///< linear, with alpha

    /// In the file's order, counter-clockwise from the front. Each triangle is finite and has a nonzero area.
    std::vector<uvec3> triangles;
    /// The parts cover `triangles` in order, and none is empty.
    std::vector<Part> parts;
    /// The numbers, in the file's order, of the triangles that were dropped. They are ascending.
    std::vector<uint32_t> dropped;
    std::vector<Texture> textures;

    /// The meshes cover the first parts and triangles, in order.
    std::vector<StoredMesh> meshes;
    /// Sorted by object.
    std::vector<MeshInstance> instances;
    std::vector<NumberingGap> gaps;  ///< sorted by primitive
    uint64_t dropped_in_all = 0;     ///< dropped triangles, counted for every instance; 0 without instances
    /// Two groups are either nested or disjoint, and each comes before the groups within it.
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
    /// The object is scaled, and then rotated about X, Y and Z in that order, around its pivot. A sphere
    /// stays round, with the volume that the scale gives it.
    dvec3 rotate{0};  ///< in degrees
    dvec3 scale{1};
    dvec3 pivot{0};  ///< within `bounds`, from -1 at their low side to 1 at their high side

    bool operator==(const Object&) const = default;
};

struct Sphere {
    dvec3 center{0};  ///< in the file's coordinates, without its object's offset
    double radius = 1;
    uint32_t object = 0;
    uint32_t material = 0;

    bool operator==(const Sphere&) const = default;
};

/// One copy of a model. It is scaled, then rotated about X, Y and Z in that order, then translated.
struct ModelCopy {
    dvec3 translate{0};
    dvec3 rotate{0};  ///< in degrees
    dvec3 scale{1};

    bool operator==(const ModelCopy&) const = default;
};

/// A model that a scene was made from. It is scaled, then rotated about X, Y and Z in that order, then translated.
struct ModelSource {
    std::filesystem::path file;  ///< empty for the built-in scene
    dvec3 translate{0};
    dvec3 rotate{0};  ///< in degrees
    dvec3 scale{1};
    bool builtin = false;
    /// If this is not empty, the model is placed once for each copy, whose transform is applied after the model's own.
    std::vector<ModelCopy> scatter;

    bool operator==(const ModelSource&) const = default;
};

/// A camera or a light that is attached to an animated node.
struct AttachedNode {
    std::optional<uint32_t> light;  ///< an index into the scene's lights; empty for its camera
    glm::dmat4x3 transform{1};      ///< applied after `motion`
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
    std::set<uint32_t> edited_materials;  ///< the materials that differ from their model's

    /// What the scene's files state about the camera, the lights and the picture. Never null. To use or change these
    /// values, take the `Settings` that `settings_for` makes from the scene.
    std::shared_ptr<const FileSettings> stated = no_file_settings();

    std::vector<ModelSource> models;
    /// Every file that was read, once each, `file` first.
    std::vector<std::filesystem::path> sources;
    std::vector<std::string> warnings;

    std::optional<Playhead> playhead;  ///< empty for the default pose
    std::vector<AttachedNode> attached_nodes;

    Unit unit = Unit::unknown;         ///< as its models state it
    std::vector<std::string> repairs;  ///< the warnings that are routine, and do not harm the picture
};

/// Whether the scene is a model that was opened by itself, with no scene file.
bool is_lone_model(const Scene& scene);

/// The object's bounds with its edits, in the default pose. The bounds of a rotated object are conservative.
Bounds bounds_of(const Object& object);
/// The bounds of all objects that are not hidden, in the default pose.
Bounds bounds_of(const Scene& scene);
/// A ground just under `bounds`.
Ground ground_under(const Bounds& bounds, const dvec3& zenith);
/// The total area of the triangles, counting every instance, in the default pose.
double triangle_area(const Geometry& geometry);
// These two counts include every instance.
uint64_t placed_triangles(const Geometry& geometry);
uint64_t dropped_triangles(const Geometry& geometry);

/// The number of stored primitives, in which an instanced triangle counts once.
uint32_t primitive_count(const Scene& scene);
/// The part that holds a primitive. A sphere is a part of its own, with no triangles.
Part part_of(const Scene& scene, uint32_t primitive, std::optional<uint32_t> instance = {});
/// A primitive's number in the file's order, which counts dropped triangles too, for a geometry without instances.
uint32_t number_in_file(const Geometry& geometry, uint32_t primitive);
/// A primitive's number in the file's order, for any geometry. Instances are numbered one after another.
uint64_t number_in_file(const Geometry& geometry, uint32_t primitive, std::optional<uint32_t> instance);

}  // namespace gnomon
