#pragma once

#include <map>

#include "engine/render/audit/caster.h"
#include "engine/scene/transforms.h"

namespace gnomon {

constexpr uint32_t no_facet = UINT32_MAX;

/// A triangle where it is placed. Edge i runs from corner i to the next.
struct Facet {
    std::array<vec3, 3> corners;  ///< relative to the geometry's origin, and counter-clockwise from the front
    vec3 normal;
    float area;
    uint32_t triangle;
    uint32_t material;
    uint32_t placement;
    /// Across each edge, 3 x the neighbour + its edge. It is `no_facet` unless exactly two facets share the edge.
    std::array<uint32_t, 3> twins;
    uint32_t face;
    uint32_t shell;
    bool is_reversed;  ///< it is wound against the first facet of its shell

    vec3 edge(size_t index) const { return corners.at((index + 1) % 3) - corners.at(index); }
};

/// A connected set of facets.
struct FacetGroup {
    uint32_t first = 0;  ///< of its members
    uint32_t count = 0;
    double area = 0;
    dvec3 center{0};  ///< the centroid
    double size = 0;  ///< the diameter of the sphere around the centroid that holds it
    double rim = 0;   ///< the length of the edges that have no neighbour

    /// A box without its bottom is still a solid.
    bool is_sheet() const { return rim > 3 * std::sqrt(area); }
};

/// The triangles of a scene's visible objects, with the pose and the edits applied, and their connectivity. A shell is
/// a set of one object's facets that are joined by edges. A face is a part of a shell that is flat and wound one way.
class Surfaces {
public:
    /// Instances are left out evenly where they would add more than about `max_instanced` facets. The caster must
    /// outlive this object. `checkpoint` is called now and then, and may throw.
    Surfaces(const Caster& caster, size_t max_instanced, const std::function<void()>& checkpoint);

    const std::vector<Facet>& facets() const { return facets_; }
    const std::vector<FacetGroup>& faces() const { return faces_; }
    const std::vector<FacetGroup>& shells() const { return shells_; }
    /// The facets of a face or a shell.
    std::span<const uint32_t> members(const FacetGroup& group) const { return {&members_[group.first], group.count}; }

    /// The size of the main part of the scene. Turning the scene does not change it, and a stray object or a vast
    /// ground hardly does.
    double size() const { return size_; }
    /// Like `size`, but down to a third of it where most triangles lie in a smaller part, as a house on its land.
    double detail_size() const { return detail_size_; }
    /// Like `size`, but a vast ground counts.
    double outer_size() const { return outer_size_; }
    const std::vector<uint32_t>& instances_left_out() const { return left_out_; }

    double object_area(uint32_t object) const { return object_areas_[object]; }
    uint32_t object_of(const Facet& facet) const { return placements_[facet.placement].object; }
    const Material& material_of(const Facet& facet) const { return caster_.scene().materials[facet.material]; }
    std::array<dvec3, 3> corners_of(const Facet& facet) const;
    /// The shading normals at the corners, unless the facet is shaded flat or deformed.
    std::optional<std::array<dvec3, 3>> normals_of(const Facet& facet) const;
    /// Null for a miss, a sphere, and an instance that was left out.
    const Facet* facet_at(const Contact& contact) const;

    /// The `index`th point of a sequence over the facet's front.
    SamplePoint point_on(const Facet& facet, size_t index) const;
    /// Points on the fronts of those facets, spread evenly by area.
    std::vector<SamplePoint> spread_over(std::span<const uint32_t> facets, size_t count) const;
    double area_of(std::span<const uint32_t> facets) const;

private:
    /// An instance, or all the baked triangles of an object.
    struct Placement {
        uint32_t object = 0;
        int32_t instance = NO_INSTANCE;
        dmat4 matrix{1};
        std::vector<Part> parts;
        uint32_t first_facet = 0;
        uint32_t facet_count = 0;
    };

    void list_placements(size_t max_instanced);
    void place_facets(uint32_t placement);
    void link_edges(const Placement& placement);
    void find_shells_and_faces();
    void add_faces_of(std::span<const uint32_t> shell);
    void measure(FacetGroup& group) const;
    double median_size(const std::function<double(const Facet&)>& weight_of) const;

    const Caster& caster_;
    std::vector<Placement> placements_;
    std::vector<uint32_t> left_out_;
    std::vector<Facet> facets_;
    /// The first facet of each part, by its instance and its first triangle.
    std::map<std::pair<int32_t, uint32_t>, uint32_t> part_starts_;
    std::vector<uint32_t> members_;  ///< the facets by shell, and within a shell by face
    std::vector<FacetGroup> faces_;
    std::vector<FacetGroup> shells_;
    std::vector<double> object_areas_;
    double size_ = 0;
    double detail_size_ = 0;
    double outer_size_ = 0;
};

}  // namespace gnomon
