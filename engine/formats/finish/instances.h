#pragma once

#include <unordered_map>

#include "engine/formats/finish/shapes.h"

namespace gnomon {

/// Turns a model's placements into stored meshes and their instances. Each prototype is repaired once, on its own, and
/// each run of its triangles that belongs to one object becomes a mesh.
class Instancer {
public:
    /// Moves the placements out of the model.
    Instancer(Model& model, const Progress& progress);

    /// The AABB of each instance, in the default pose.
    const std::vector<Bounds>& bounds() const { return bounds_; }
    const DroppedCounts& dropped() const { return dropped_; }

    /// Inserts the meshes before the geometry's existing triangles, which are the model's own. Call it once.
    void add_to(Geometry& geometry);

private:
    /// A gap in the numbering of a model's own triangles: from `triangle` on, `placed` instanced triangles come earlier
    /// in the file's order.
    struct Gap {
        uint32_t triangle;
        uint64_t placed;
    };
    struct Run {
        uint32_t mesh;
        uint32_t object;
        uint64_t first_number;
    };
    struct Prototype {
        std::vector<Run> runs;
        std::vector<Gap> gaps;
        uint64_t triangles = 0;  ///< including the triangles of the prototypes that it places
        uint32_t first_material = 0;
        DroppedCounts dropped;
    };

    static uint64_t number_of(const std::vector<Gap>& gaps, uint32_t triangle);
    /// The gaps of a prototype or of the whole model. Call it before the model's triangles are moved out.
    std::vector<Gap> gaps_of(const Model& model, uint32_t first_material);
    const Prototype& prototype_of(Model& model, uint32_t first_material);
    void store(Shapes shapes, Prototype& prototype);
    void place(const Placement& placement, uint64_t first_number);
    void assign_part_objects();

    const std::vector<Material>& materials_;
    Progress progress_;
    std::unordered_map<const Model*, Prototype> prototypes_;
    std::vector<Gap> gaps_;
    Geometry stored_;
    std::vector<Bounds> bounds_;
    DroppedCounts dropped_;
};

}  // namespace gnomon
