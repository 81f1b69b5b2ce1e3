#include "engine/formats/ifc/booleans.h"

#include <iterator>

#include "engine/formats/ifc/triangles.h"

namespace gnomon::ifc {
namespace {

/// Splits the faces that are not planar into triangles, and the solids into their connected pieces.
Solids operands_of(Solids solids, const dmat4& to_metres) {
    Solids operands;
    for (Polyhedron& solid : solids) {
        transform(solid, to_metres);
        Polyhedron flat{solid.points};
        Polyhedron warped{std::move(solid.points)};
        for (Face& face : solid.faces) {
            const bool is_planar = face.rings[0].size() == 3 || warp_of(face, flat.points) < touching_distance / 10;
            (is_planar ? flat : warped).faces.push_back(std::move(face));
        }
        for_each_triangle(warped, [&](const uvec3& corners, const Face& face) {
            flat.faces.push_back({{{corners.x, corners.y, corners.z}}, face.color});
        });
        move_into(operands, connected_solids(std::move(flat)));
    }
    return operands;
}

Solids combine_one(Operation operation, Polyhedron first, const Solids& others, Context& context) {
    if (others.empty()) return operation == Operation::intersect ? Solids() : Solids{std::move(first)};
    Combined combined = kernel().combine(operation, first, others);
    context.failed_cuts += combined.failures;
    return std::move(combined.solids);
}

Solids overlapping(const Bounds& bounds, const Solids& solids) {
    Solids near;
    std::copy_if(solids.begin(), solids.end(), std::back_inserter(near),
                 [&](const Polyhedron& solid) { return overlap(bounds, bounds_of(solid), -touching_distance); });
    return near;
}

}  // namespace

Solids combine(Operation operation, Solids first, Solids second, Context& context) {
    // Open CASCADE's tolerances are absolute, so it is given metres, and small coordinates.
    const double metres = context.units.metres;
    const dmat4 to_metres = matrix_of({-metres * bounds_of(first).center(), dvec3(0), dvec3(metres)});
    first = operands_of(std::move(first), to_metres);
    second = operands_of(std::move(second), to_metres);
    Solids result;
    if (operation == Operation::unite) {
        move_into(second, std::exchange(first, {}));
        if (!second.empty()) {
            Polyhedron last = std::move(second.back());
            second.pop_back();
            result = combine_one(operation, std::move(last), second, context);
        }
    }
    for (Polyhedron& solid : first) {
        const Solids near = overlapping(bounds_of(solid), second);
        if (operation == Operation::subtract) {
            move_into(result, combine_one(operation, std::move(solid), near, context));
            continue;
        }
        for (const Polyhedron& other : near) move_into(result, combine_one(operation, solid, {other}, context));
    }
    for (Polyhedron& solid : result) transform(solid, glm::inverse(to_metres));
    return result;
}

}  // namespace gnomon::ifc
