#pragma once

#include <functional>
#include <limits>
#include <map>

#include "engine/scene/animation.h"
#include "engine/scene/file_settings.h"

namespace gnomon {

using Warnings = std::vector<std::string>;

/// A texture that is decoded lazily, only if a surface uses it. An `Error` from decoding becomes a warning.
using TextureSource = std::function<Texture(Warnings&)>;

/// Returns nothing, and adds a warning, if the texture cannot be decoded.
std::optional<Texture> try_to_decode(const TextureSource& source, Warnings& warnings);

/// Says how missing normals are generated for a triangle. Triangles that share any value other than the two below are
/// smoothed together at any angle.
using SmoothingGroup = uint32_t;
constexpr SmoothingGroup shade_flat = 0;
constexpr SmoothingGroup smooth_by_crease = std::numeric_limits<SmoothingGroup>::max();

struct Model;

/// An instance: a model shows the triangles of a prototype here, without copying them.
struct Placement {
    std::shared_ptr<Model> prototype;  ///< only its triangles, parts and placements are used
    glm::dmat4x3 transform{1};         ///< applied after `motion`
    std::shared_ptr<const animation::Motion> motion;
    // These offsets are added to the prototype's object and material indices.
    uint32_t first_object = 0;
    uint32_t first_material = 0;
    uint32_t triangles_before = 0;  ///< how many of the model's own triangles precede it in the file's order
};

/// How a building differs for a scene file of format 1.
struct Format1Reading {
    dmat4 transform{1};                      ///< applied before the scene file's own
    std::map<uint32_t, Material> materials;  ///< those that differ, by their indices
    /// Format 1 has an object called "IfcMappedItem" for each mapped item. These are the placements of each, in order.
    std::vector<std::vector<uint32_t>> mapped_items;
    std::map<uint32_t, uint32_t> placed_materials;  ///< for the placements whose material differs
};

/// The contents of a file, as they were read and before any repair. Every index is in range.
struct Model {
    /// Complete except for the geometry, the objects' bounds and `stated`.
    Scene scene;
    FileSettings stated;

    std::vector<dvec3> positions;
    // Each vertex attribute is either empty or has one entry for each position.
    std::vector<vec3> normals;  ///< of any length; zero where there is none
    std::array<std::vector<vec2>, 2> uvs;
    std::vector<vec4> colors;

    std::vector<uvec3> triangles;
    std::vector<SmoothingGroup> smoothing;  ///< one for each triangle, or empty for `smooth_by_crease` throughout
    std::vector<Part> parts;
    std::vector<TextureSource> textures;
    /// The materials whose alpha mode is inferred from the colour map's alpha, because their format does not state it.
    std::vector<uint32_t> alpha_by_map;
    /// Edits the finished scene, as a user would in the window. An edit made any earlier would move the geometry's
    /// origin.
    std::function<void(Scene&)> edit;

    std::vector<Placement> placements;
    /// The skin and morph targets. Only a prototype of a single object has them, and its positions and normals are then
    /// the rest pose.
    std::optional<animation::Deformer> deformer;
    std::vector<ObjectGroup> groups;
    std::vector<AnimationClip> clips;
    std::optional<Format1Reading> format_1;  ///< only an IFC file has one
};

/// Calls `visit(attribute of each mesh..., the attribute's default value)` for every attribute but the positions.
template <class Visit, class... Meshes>
void for_each_attribute(const Visit& visit, Meshes&... meshes) {
    visit(meshes.normals..., vec3(0));
    visit(meshes.uvs[0]..., vec2(0));
    visit(meshes.uvs[1]..., vec2(0));
    visit(meshes.colors..., vec4(1));
}

/// Adds a warning, and lists it among the scene's routine repairs.
void note_repair(Scene& scene, std::string text);
inline constexpr const char* lines_are_left_out = "points and lines are left out";

// These functions return the index of what they add.
uint32_t add_object(Model& model, std::string name);
uint32_t add_material(Model& model, Material material);
int add_texture(Model& model, TextureSource source);

/// Assigns the triangles that belong to no part yet to this object and material.
void close_part(Model& model, uint32_t object, uint32_t material);

/// Adds all of `other`. Where both state a camera or a similar setting, `model` keeps its own.
void append(Model& model, Model other);

/// Like `append`, but for a scene without its geometry. Its objects and materials follow those of `model`.
void append_scene(Model& model, Scene other, FileSettings stated, int first_texture);

/// If `space` is animated, attaches that light to it, or the camera if no light is given.
void add_attached_node(Scene& scene, std::shared_ptr<const animation::Hierarchy> hierarchy,
                       const animation::Attachment& space, std::optional<uint32_t> light);

/// A placement of the prototype in `space`, which may be animated.
Placement placement_in(std::shared_ptr<const animation::Hierarchy> hierarchy, const animation::Attachment& space,
                       std::shared_ptr<Model> prototype, uint32_t object);
/// Adds an instance of a prototype, ordered after the triangles that the model has so far.
void place(Model& model, Placement placement);
/// Groups the objects from `first_object` on, if there are several. Close a group after the groups nested in it.
void close_group(Model& model, std::string name, size_t first_object);

/// Applies an affine transform to the whole model, camera and lights included. A mirroring transform flips the winding,
/// so that front faces stay in front.
void transform(Model& model, const dmat4& matrix);
void transform(Scene& scene, FileSettings& stated, const dmat4& matrix);
/// Bakes the default pose into the vertices, and removes the deformer.
void bake_deformer(Model& model);

/// Throws unless a model of that size is within the limits.
void require_within_limits(size_t triangles, size_t vertices);
void require_object_count(size_t objects);

}  // namespace gnomon
