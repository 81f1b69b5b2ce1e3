#pragma once

#include <map>

#include "engine/scene/animation.h"

namespace gnomon {

// The triangles and parts from these indices on are baked: they belong to no stored mesh.
uint32_t first_baked_triangle(const Geometry& geometry);
uint32_t first_baked_part(const Geometry& geometry);

/// A part of a stored mesh, with the instance's object and material.
Part placed_part(Part part, const MeshInstance& instance);
std::span<const MeshInstance> instances_of(const Geometry& geometry, uint32_t object);
/// Whether a clip may move or deform the instance.
bool is_animated(const Geometry& geometry, const MeshInstance& instance);

/// The index of the clip with that name, or else with that number, or else of the first that matches it as a glob
/// pattern. If there is none, throws an `Error` that lists the clips.
uint32_t find_clip(const Geometry& geometry, std::string_view name);
/// Text that `find_clip` resolves to this clip.
std::string clip_text(const Geometry& geometry, uint32_t clip);

/// The transforms of a geometry's instances and the vertices of its meshes at one time, before any edit.
class Pose {
public:
    /// The geometry must outlive this object.
    explicit Pose(const Geometry& geometry, std::optional<Playhead> playhead = {});
    explicit Pose(const Scene& scene) : Pose(*scene.geometry, scene.playhead) {}

    bool is_default() const { return !playhead_; }
    /// The object-to-world matrix, from the space of `position` to the file's coordinates.
    dmat4 matrix_of(const MeshInstance& instance) const;
    /// The transform that takes the attached node from the default pose to this pose.
    dmat4 transform_of(const AttachedNode& attached) const;
    /// A mesh's deformed vertex, relative to a local origin near the mesh.
    dvec3 position(uint32_t mesh, uint32_t vertex) const;
    /// For a mesh with a deformer: the joint matrices and morph weights that take its stored positions to `position`.
    const animation::Deformation& deformation_of(uint32_t mesh) const { return deformed_.at(mesh).deformation; }

private:
    struct Track {
        size_t clip;
        std::vector<dmat4> worlds;
    };
    struct Deformed {
        animation::Deformation deformation;
        dvec3 origin;
    };

    dmat4 matrix_of(const animation::Hierarchy* hierarchy, const animation::Attachment& attachment) const;
    Deformed deform(const StoredMesh& mesh) const;

    const Geometry* geometry_;
    std::optional<Playhead> playhead_;
    std::map<const animation::Hierarchy*, Track> tracks_;
    std::map<uint32_t, Deformed> deformed_;
};

/// A triangle's corners in the file's coordinates, with the edits applied, and counter-clockwise from the front.
std::array<dvec3, 3> corners_of(const Scene& scene, const Pose& pose, uint32_t triangle,
                                std::optional<uint32_t> instance);

/// The unit normal of a primitive's front at a point on it, or zero if it is degenerate.
dvec3 front_normal(const Scene& scene, const Pose& pose, uint32_t primitive, std::optional<uint32_t> instance,
                   const dvec3& point);

/// Moves the attached camera and lights from their animated pose at `from` to their pose at `to`. A camera or light
/// that the user has moved stays where it is.
void move_attached_nodes(const Scene& scene, std::optional<Playhead> from, std::optional<Playhead> to, Camera& camera,
                         std::vector<Light>& lights);

}  // namespace gnomon
