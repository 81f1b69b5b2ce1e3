#pragma once

#include "engine/formats/ifc/context.h"
#include "engine/scene/transforms.h"

namespace gnomon::ifc {

/// The knots of a B-spline with that many control points, each repeated by its multiplicity.
std::vector<double> read_knots(const Value& knots, const Value& multiplicities, size_t points, size_t degree);

/// A B-spline or Bézier curve, rational or not.
class Spline {
public:
    explicit Spline(const Value& curve);

    dvec3 at(double parameter) const;
    /// Ascending parameters whose chords follow the curve closely enough.
    std::vector<double> parameters_for(const Context& context) const;

private:
    void subdivide(double from, double to, int depth, const Context& context, std::vector<double>& parameters) const;

    size_t degree_;
    std::vector<dvec4> points_;  ///< homogeneous
    std::vector<double> knots_;
};

}  // namespace gnomon::ifc
