#include "engine/formats/ifc/booleans.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/formats/ifc/sweeps.h"
#include "engine/formats/ifc/triangles.h"

namespace gnomon::ifc {
namespace {

/// Splits the faces that are not planar into triangles, and the solids into their connected pieces.
Solids operands_of(Solids solids, const dmat4& to_metres) {
    Solids operands;
    for (Polyhedron& solid : solids) {
        transform(solid, to_metres);
        // Rounded to a nanometre, shapes that are alike are equal, and are found in the cache.
        for (dvec3& point : solid.points) point = glm::round(point * 1e9) / 1e9 + 0.0;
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

Polyhedron combine_one(Operation operation, Polyhedron first, const Solids& others, Context& context) {
    if (others.empty()) return first;
    Combined combined = context.booleans != nullptr ? context.booleans->combine(operation, first, others)
                                                    : kernel().combine(operation, first, others);
    context.failed_cuts += combined.failures;
    return std::move(combined.solid);
}

Solids overlapping(const Bounds& bounds, const Solids& solids) {
    Solids near;
    std::copy_if(solids.begin(), solids.end(), std::back_inserter(near),
                 [&](const Polyhedron& solid) { return overlap(bounds, bounds_of(solid), -touching_distance); });
    return near;
}

/// A plane across an axis, with the number of tools that reach into its fuller side.
struct Division {
    size_t most = SIZE_MAX;
    int axis = 0;
    double at = 0;
};

/// Divides the tools about evenly, in a gap between their corners and the body's, so that no face lies in the plane.
Division division_of(const Polyhedron& body, const Solids& tools, int axis) {
    std::vector<double> middles;
    std::vector<double> corners;
    for (const dvec3& point : body.points) corners.push_back(point[axis]);
    for (const Polyhedron& tool : tools) {
        middles.push_back(bounds_of(tool).center()[axis]);
        for (const dvec3& point : tool.points) corners.push_back(point[axis]);
    }
    std::sort(middles.begin(), middles.end());
    std::sort(corners.begin(), corners.end());
    std::vector<Division> gaps;
    for (size_t next = 1; next < corners.size(); ++next) {
        const double at = (corners[next - 1] + corners[next]) / 2;
        if (corners[next] - at > 10 * touching_distance && at > middles[middles.size() / 4] &&
            at < middles[middles.size() * 3 / 4])
            gaps.push_back({0, axis, at});
    }
    Division best;
    for (size_t index = 0; index < gaps.size(); index += 1 + 2 * (gaps.size() / 32)) {
        std::array<size_t, 2> counts{};
        for (const Polyhedron& tool : tools) {
            const Bounds box = bounds_of(tool);
            counts[0] += static_cast<size_t>(box.min[axis] < gaps[index].at);
            counts[1] += static_cast<size_t>(box.max[axis] > gaps[index].at);
        }
        gaps[index].most = std::max(counts[0], counts[1]);
        if (gaps[index].most < best.most) best = gaps[index];
    }
    return best;
}

/// The time of one subtraction grows with the square of its tools, so a body with many is cut slab by slab. Slabs lie
/// across one axis for as long as that divides the tools, which leaves no T-junctions between them.
Polyhedron subtract_in_slabs(Polyhedron body, const Solids& tools, int first_axis, Context& context) {
    constexpr size_t few_tools = 40;
    const size_t worthwhile = tools.size() * 7 / 8;
    Division division;
    for (int turn = 0; turn < 3 && tools.size() > few_tools && division.most > worthwhile; ++turn)
        division = division_of(body, tools, (first_axis + turn) % 3);
    if (division.most > worthwhile) return combine_one(Operation::subtract, std::move(body), tools, context);
    const size_t failed_before = context.failed_cuts;
    const Bounds whole = bounds_of(body);
    Polyhedron joined;
    for (const bool is_low : {true, false}) {
        Bounds side{whole.min - 1.0, whole.max + 1.0};
        (is_low ? side.max : side.min)[division.axis] = division.at;
        const dvec3 size = side.max - side.min;
        const Profile base = transformed_profile(translation({dvec2(side.center()), side.min.z}), {rectangle(size)});
        Polyhedron slab = combine_one(Operation::intersect, body, {extrude(base, {0, 0, size.z})}, context);
        if (context.failed_cuts > failed_before) break;
        slab = subtract_in_slabs(std::move(slab), overlapping(side, tools), division.axis, context);
        const auto is_in_plane = [&](uint32_t point) {
            return std::abs(slab.points[point][division.axis] - division.at) < touching_distance;
        };
        std::erase_if(slab.faces, [&](const Face& face) {
            return std::all_of(face.rings[0].begin(), face.rings[0].end(), is_in_plane);
        });
        add_faces(joined, std::move(slab));
    }
    if (std::exchange(context.failed_cuts, failed_before) > failed_before)
        return combine_one(Operation::subtract, std::move(body), tools, context);
    weld(joined);
    return joined;
}

template <class T>
void append_bytes(std::string& key, const std::vector<T>& values) {
    key += std::to_string(values.size()) + ' ';
    key.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

void append_key(std::string& key, const Polyhedron& solid) {
    append_bytes(key, solid.points);
    for (const Face& face : solid.faces) {
        key += 'f';
        for (const IndexRing& ring : face.rings) append_bytes(key, ring);
    }
    key += 's';
}

}  // namespace

Combined BooleanCache::combine(Operation operation, const Polyhedron& first, const Solids& others) {
    std::string key(1, static_cast<char>(operation));
    append_key(key, first);
    for (const Polyhedron& other : others) append_key(key, other);
    std::unique_lock lock(mutex_);
    if (const auto found = results_.find(key); found != results_.end()) return found->second;
    lock.unlock();
    Combined combined = kernel().combine(operation, first, others);
    lock.lock();
    return results_.try_emplace(std::move(key), std::move(combined)).first->second;
}

Solids combine(Operation operation, Solids first, Solids second, Context& context) {
    // Open CASCADE's tolerances are absolute, so it is given metres, and small coordinates.
    const double metres = context.units.metres;
    const dmat4 to_metres = matrix_of({-metres * bounds_of(first).center(), dvec3(0), dvec3(metres)});
    first = operands_of(std::move(first), to_metres);
    // The kernel keeps no colours, so a solid that has one for each face is left with its first.
    const std::optional<vec3> color = first.empty() ? std::nullopt : first[0].faces[0].color;
    second = operands_of(std::move(second), to_metres);
    Solids result;
    if (operation == Operation::unite) {
        move_into(second, std::exchange(first, {}));
        if (!second.empty()) {
            Polyhedron last = std::move(second.back());
            second.pop_back();
            result.push_back(combine_one(operation, std::move(last), second, context));
        }
    }
    for (Polyhedron& solid : first) {
        const Solids near = overlapping(bounds_of(solid), second);
        if (operation == Operation::subtract) {
            result.push_back(subtract_in_slabs(std::move(solid), near, 0, context));
            continue;
        }
        for (const Polyhedron& other : near) result.push_back(combine_one(operation, solid, {other}, context));
    }
    for (Polyhedron& solid : result) {
        transform(solid, glm::inverse(to_metres));
        for (Face& face : solid.faces) {
            if (!face.color) face.color = color;
        }
    }
    return result;
}

}  // namespace gnomon::ifc
