#include "engine/formats/ifc/solids.h"

#include <algorithm>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/booleans.h"
#include "engine/formats/ifc/class_names.h"
#include "engine/formats/ifc/faces.h"
#include "engine/formats/ifc/sweeps.h"

namespace gnomon::ifc {
namespace {

/// The bounds of the solids in a frame's coordinates.
Bounds bounds_in(const dmat4& frame, const Solids& solids) {
    const dmat4 to_local = glm::inverse(frame);
    Bounds bounds;
    for (const Polyhedron& solid : solids) {
        for (const dvec3& point : solid.points) bounds.grow(transformed(to_local, point));
    }
    return bounds;
}

Solids prism_in(const dmat4& frame, const Points& base, double low, double high) {
    return {extrude(transformed_profile(frame * translation({0, 0, low}), {base}), (high - low) * dvec3(frame[2]))};
}

/// As much of an IfcHalfSpaceSolid as matters to `body`.
Solids half_space_near(const Value& item, const Solids& body, Context& context) {
    if (item[0].type() != "IFCPLANE") refuse_kind(item[0]);
    // The flag says that the plane's normal points away from the material.
    const dmat4 plane = matrix_of_axes(item[0][0]) * matrix_of({.rotate = {item[1].text() == ".T." ? 180 : 0, 0, 0}});
    const Bounds reach = bounds_in(plane, body);
    if (reach.max.z * context.units.metres < touching_distance) return {};
    const double margin = reach.diagonal() / 8;
    const dvec2 middle = reach.center();
    Solids box = prism_in(plane * translation({middle, 0}), rectangle(dvec2(reach.max - reach.min) + 2 * margin),
                          std::max(0.0, reach.min.z - margin), reach.max.z + margin);
    if (item.type() != "IFCPOLYGONALBOUNDEDHALFSPACE") return box;
    const dmat4 frame = matrix_of_axes(item[2]);
    const Bounds height = bounds_in(frame, box);
    const Points boundary = sample_ring(item[3], context);
    if (boundary.size() < 3) return {};
    return combine(Operation::intersect, std::move(box),
                   prism_in(frame, boundary, height.min.z - margin, height.max.z + margin), context);
}

Solids second_operand(const Value& operand, const Solids& first, Context& context) {
    if (operand.type().find("HALFSPACE") != std::string_view::npos) return half_space_near(operand, first, context);
    return read_solids(operand, {}, context);
}

bool is_difference(const Value& item) {
    return item.type().starts_with("IFCBOOLEAN") && item[0].text() == ".DIFFERENCE.";
}

Solids read_boolean(const Value& item, Context& context) {
    // A chain of differences, which may be hundreds long, is one solid less all the others.
    std::vector<Value> operands;
    Value first = item;
    for (; is_difference(first); first = first[1]) {
        if (operands.size() > limits::boolean_chain)
            item.refuse("it is part of itself, or has more than {} cuts", limits::boolean_chain);
        operands.push_back(first[2]);
    }
    if (operands.empty()) {
        Solids solids = read_solids(item[1], {}, context);
        Solids others = second_operand(item[2], solids, context);
        return combine(item[0].text() == ".UNION." ? Operation::unite : Operation::intersect, std::move(solids),
                       std::move(others), context);
    }
    Solids solids = read_solids(first, {}, context);
    Solids tools;
    for (const Value& operand : operands) move_into(tools, second_operand(operand, solids, context));
    return combine(Operation::subtract, std::move(solids), std::move(tools), context);
}

bool has_no_surface(std::string_view type) {
    constexpr std::array<std::string_view, 11> parts{"CURVE",       "LINE",       "POINT",      "CIRCLE",
                                                     "ELLIPSE",     "TEXT",       "VERTEX",     "EDGE",
                                                     "BOUNDINGBOX", "ANNOTATION", "LIGHTSOURCE"};
    return type.find("SURFACE") == std::string_view::npos &&
           std::any_of(parts.begin(), parts.end(),
                       [&](std::string_view part) { return type.find(part) != std::string_view::npos; });
}

Solids solids_of(const Value& item, const Value& color_map, Context& context) {
    const std::string_view type = item.type();
    if (std::optional<Solids> solids = read_swept(item, context)) return std::move(*solids);
    if (std::optional<Solids> solids = read_faces(item, color_map, context)) return std::move(*solids);
    if (type.starts_with("IFCBOOLEAN")) return read_boolean(item, context);
    if (type == "IFCCSGSOLID") return read_solids(item[0], {}, context);
    if (has_no_surface(type)) return {};
    if (type != "IFCGEOMETRICSET") refuse_kind(item);
    Solids solids;
    for (const Value& element : item[0].items()) move_into(solids, read_solids(element, {}, context));
    return solids;
}

}  // namespace

Solids read_solids(const Value& item, const Value& color_map, Context& context) {
    return context.within(item, [&] { return solids_of(item, color_map, context); });
}

}  // namespace gnomon::ifc
