#pragma once

#include <variant>

#include "engine/formats/ifc/context.h"
#include "engine/scene/math.h"

namespace gnomon::ifc {

using Points = std::vector<dvec3>;

/// Where a curve is trimmed: at a parameter, or at its nearest to a point.
using Trim = std::variant<double, dvec3>;

// These functions return at least two points, of which no two in a row coincide. A closed curve ends exactly at its
// first point.
Points sample_curve(const Value& curve, Context& context);
/// The part between two trims, from the first to the second. A closed curve is followed along its own direction if
/// `forward`, and else against it.
Points sample_between(const Value& curve, const Trim& from, const Trim& to, bool forward, Context& context);
/// The part of a swept solid's directrix between its two optional parameters.
Points sample_directrix(const Value& curve, const Value& start, const Value& end, Context& context);

/// Samples a closed curve, without repeating its first point.
Points sample_ring(const Value& curve, Context& context);
/// The points of an ellipse around the origin of the XY plane, counter-clockwise and without repeating the first.
Points ellipse(const dvec2& radii, const Context& context);
/// The arc from `a` through `b` to `c`.
Points arc_through(const dvec3& a, const dvec3& b, const dvec3& c, const Context& context);
/// Moves a polyline in the XY plane to its left, with mitred corners.
Points offset_left(const Points& points, double distance);

}  // namespace gnomon::ifc
