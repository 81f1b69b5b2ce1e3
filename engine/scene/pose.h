#pragma once

#include <map>

#include "engine/scene/animation.h"

namespace gnomon {

// Triangles and parts from these on belong to no stored mesh.
uint32_t first_baked_triangle(const Geometry& geometry);
uint32_t first_baked_part(const Geometry& geometry);

/// A part of a stored mesh, with the instance's object and material.
Part placed_part(Part part, const MeshInstance& instance);
std::span<const MeshInstance> instances_of(const Geometry& geometry, uint32_t object);
/// Whether a clip may change it.
bool is_animated(const Geometry& geometry, const MeshInstance& instance);

/// The number of the clip of that name, or else of that number, or else the first that fits it as a pattern. Throws an
/// `Error` that lists them if there is none.
uint32_t find_clip(const Geometry& geometry, std::string_view name);
/// Text that `find_clip` takes for that one.
std::string clip_text(const Geometry& geometry, uint32_t clip);

/// Where a geometry's instances and the vertices of its meshes are at one moment, before any edit.
class Pose {
public:
    /// The geometry must outlive it.
    explicit Pose(const Geometry& geometry, std::optional<Playhead> playhead = {});
    explicit Pose(const Scene& scene) : Pose(*scene.geometry, scene.playhead) {}

    bool is_default() const { return !playhead_; }
    /// From where `position` has its mesh's vertices to the file's coordinates.
    dmat4 matrix_of(const MeshInstance& instance) const;
    /// What takes it there from where the default pose has it.
    dmat4 move_of(const AttachedNode& attached) const;
    /// A mesh's vertex, measured from somewhere near it.
    dvec3 position(uint32_t mesh, uint32_t vertex) const;
    /// For a mesh with a deformer: what takes its stored positions to those.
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

/// In the file's coordinates, with the edits, and counter-clockwise from the front.
std::array<dvec3, 3> corners_of(const Scene& scene, const Pose& pose, uint32_t triangle,
                                std::optional<uint32_t> instance);

/// Takes the camera and the lights that are where the file has them at `from` to where it has them at `to`.
/// Those that the user has moved stay.
void move_attached_nodes(const Scene& scene, std::optional<Playhead> from, std::optional<Playhead> to, Camera& camera,
                         std::vector<Light>& lights);

}  // namespace gnomon
