#include "engine/formats/ifc/placements.h"

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/class_names.h"
#include "engine/formats/ifc/curves.h"

namespace gnomon::ifc {
namespace {

struct Crossing {
    dvec3 point;
    dvec3 tangent;  ///< of the first axis
};

/// Reads an IfcVirtualGridIntersection. Axes that are drawn too short to meet are extended.
Crossing crossing_of(const Value& intersection, const Units& units) {
    Context context(units);
    context.sagitta = 0;
    std::array<Points, 2> axes;
    for (size_t index = 0; index < 2; ++index) {
        const Value axis = intersection[0][index];
        Points points = sample_curve(axis[1], context);
        if (axis[2].text() == ".F.") std::reverse(points.begin(), points.end());
        axes[index] = offset_left(points, intersection[1][index].number_or(0));
    }
    context.spend(intersection, axes[0].size() * axes[1].size());
    std::optional<Crossing> best;
    double least_overshoot = HUGE_VAL;
    for (size_t first = 1; first < axes[0].size(); ++first) {
        for (size_t second = 1; second < axes[1].size(); ++second) {
            const dvec3 u = axes[0][first] - axes[0][first - 1];
            const dvec3 v = axes[1][second] - axes[1][second - 1];
            const dvec3 gap = axes[1][second - 1] - axes[0][first - 1];
            if (glm::cross(u, v).z == 0) continue;
            const dvec2 shares = dvec2(glm::cross(gap, v).z, glm::cross(gap, u).z) / glm::cross(u, v).z;
            const double overshoot = glm::distance(shares, glm::clamp(shares, 0.0, 1.0));
            if (!(overshoot < least_overshoot)) continue;
            least_overshoot = overshoot;
            best = {axes[0][first - 1] + shares.x * u, glm::normalize(u)};
        }
    }
    if (!best) intersection.refuse("its grid axes do not cross");
    best->point.z += intersection[1][2].number_or(0);
    return *best;
}

}  // namespace

Placements::Placements(const StepFile& file, const Units& units) : units_(units) {
    for (const Value& grid : file.all("IFCGRID")) {
        for (size_t list = 7; list <= 9; ++list) {
            for (const Value& axis : grid[list].items()) grids_[axis.id()] = grid;
        }
    }
}

dmat4 Placements::resolve(const Value& placement, size_t depth) {
    if (!placement) return dmat4(1);
    if (const auto found = known_.find(placement.id()); found != known_.end()) return found->second;
    if (depth > limits::nesting) placement.refuse("its placements form a cycle");
    const std::string_view type = placement.type();
    if (type == "IFCGRIDPLACEMENT") return known_[placement.id()] = on_grid(placement, depth);
    // A placement along an alignment may give its Cartesian position too, which it does last.
    const Value axes = type == "IFCLOCALPLACEMENT" ? placement[1] : placement[placement[3] ? 3 : 2];
    if (!axes.type().starts_with("IFCAXIS2PLACEMENT") && type != "IFCLOCALPLACEMENT") refuse_kind(placement);
    const Value parent = placement[0];
    const bool has_parent = type == "IFCLOCALPLACEMENT" || parent.type().ends_with("PLACEMENT");
    return known_[placement.id()] = (has_parent ? resolve(parent, depth + 1) : dmat4(1)) * matrix_of_axes(axes);
}

dmat4 Placements::on_grid(const Value& placement, size_t depth) {
    // IFC 4.3 puts an attribute in front.
    const size_t first = placement.items().size() > 2 ? 1 : 0;
    const Value location = placement[first];
    const Value reference = placement[first + 1];
    const Crossing crossing = crossing_of(location, units_);
    const dvec3 x = reference.type() == "IFCVIRTUALGRIDINTERSECTION"
                        ? crossing_of(reference, units_).point - crossing.point
                        : direction_or(reference, crossing.tangent);
    const auto grid = grids_.find(location[0][0].id());
    if (grid == grids_.end()) placement.refuse("its axes belong to no grid");
    return resolve(grid->second[5], depth + 1) * frame_of(crossing.point, {0, 0, 1}, x);
}

}  // namespace gnomon::ifc
