#pragma once

#include <functional>
#include <limits>

#include "engine/scene/animation.h"
#include "engine/scene/file_settings.h"

namespace gnomon {

using Warnings = std::vector<std::string>;

/// A texture that is decoded only if a surface turns out to use it. An `Error` from it becomes a warning.
using TextureSource = std::function<Texture(Warnings&)>;

/// Nothing, and a warning, if it cannot be decoded.
std::optional<Texture> try_to_decode(const TextureSource& source, Warnings& warnings);

/// Says how a triangle gets the normals that it lacks. Triangles that share any other value than these two are
/// smoothed together at any angle.
using SmoothingGroup = uint32_t;
constexpr SmoothingGroup shade_flat = 0;
constexpr SmoothingGroup smooth_by_crease = std::numeric_limits<SmoothingGroup>::max();

struct Model;

/// A place where a model shows the triangles of another, without a copy of them.
struct Placement {
    std::shared_ptr<Model> prototype;  ///< only its triangles, parts and placements count
    glm::dmat4x3 transform{1};         ///< after `motion`
    std::shared_ptr<const animation::Motion> motion;
    // These are added to the prototype's numbers.
    uint32_t first_object = 0;
    uint32_t first_material = 0;
    uint32_t triangles_before = 0;  ///< of the model's own, in the file's order
};

/// What a file holds, as it was read and before any repair. Every index in it is in range.
struct Model {
    /// All but the geometry, the objects' bounds and `stated`.
    Scene scene;
    FileSettings stated;

    std::vector<dvec3> positions;
    // Each attribute is either empty or has one entry a position.
    std::vector<vec3> normals;  ///< of any length; zero where there is none
    std::array<std::vector<vec2>, 2> uvs;
    std::vector<vec4> colors;

    std::vector<uvec3> triangles;
    std::vector<SmoothingGroup> smoothing;  ///< one a triangle, or empty for `smooth_by_crease` throughout
    std::vector<Part> parts;
    std::vector<TextureSource> textures;
    /// The materials of formats that leave it to the colour map's alpha whether they have holes.
    std::vector<uint32_t> alpha_by_map;
    /// Changes the finished scene, as a user would in the window. Made any earlier, an edit would move its origin.
    std::function<void(Scene&)> edit;

    std::vector<Placement> placements;
    /// Only a prototype of one object has one. Its positions and normals are then those at rest.
    std::optional<animation::Deformer> deformer;
    std::vector<ObjectGroup> groups;
    std::vector<AnimationClip> clips;
};

/// Calls `visit(attribute of each mesh..., the value that stands for none)` for every attribute but the positions.
template <class Visit, class... Meshes>
void for_each_attribute(const Visit& visit, Meshes&... meshes) {
    visit(meshes.normals..., vec3(0));
    visit(meshes.uvs[0]..., vec2(0));
    visit(meshes.uvs[1]..., vec2(0));
    visit(meshes.colors..., vec4(1));
}

/// A warning that is routine.
void note_repair(Scene& scene, std::string text);
inline constexpr const char* lines_are_left_out = "points and lines are left out";

// These return the index of what they add.
uint32_t add_object(Model& model, std::string name);
uint32_t add_material(Model& model, Material material);
int add_texture(Model& model, TextureSource source);

/// Gives the triangles that are in no part yet to this object and material.
void close_part(Model& model, uint32_t object, uint32_t material);

/// Adds all of `other`. Where both have a camera or the like, that of `model` stays.
void append(Model& model, Model other);

/// The same, but only for what a scene holds. Its objects and materials follow those of `model`.
void append_scene(Model& model, Scene other, FileSettings stated, int first_texture);

/// If the space moves, the camera or that light will go with it.
void add_attached_node(Scene& scene, std::shared_ptr<const animation::Hierarchy> hierarchy,
                       const animation::Attachment& space, std::optional<uint32_t> light);

/// In a space that may move.
Placement placement_in(std::shared_ptr<const animation::Hierarchy> hierarchy, const animation::Attachment& space,
                       std::shared_ptr<Model> prototype, uint32_t object);
/// Shows a prototype after the triangles that are there.
void place(Model& model, Placement placement);
/// Groups the objects from that one on, if there are several. A group is to be made after those within it.
void close_group(Model& model, std::string name, size_t first_object);

/// Moves the whole model, camera and lights included, by an affine map. Front faces stay in front.
void transform(Model& model, const dmat4& matrix);
void transform(Scene& scene, FileSettings& stated, const dmat4& matrix);
/// Puts the vertices in the default pose, for good.
void bake_deformer(Model& model);

/// Throws unless a model of that size is within the limits.
void require_within_limits(size_t triangles, size_t vertices);
void require_object_count(size_t objects);

}  // namespace gnomon
