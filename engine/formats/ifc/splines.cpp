#include "engine/formats/ifc/splines.h"

#include <algorithm>

#include "engine/formats/ifc/axes.h"

namespace gnomon::ifc {

std::vector<double> read_knots(const Value& knots, const Value& multiplicities, size_t points, size_t degree) {
    const std::vector<Value> values = knots.items();
    const std::vector<Value> counts = multiplicities.items();
    std::vector<double> repeated;
    for (size_t at = 0; at < values.size() && at < counts.size(); ++at)
        repeated.insert(repeated.end(), counts[at].index(degree + 1) + 1, values[at].number());
    if (points <= degree || repeated.size() != points + degree + 1 ||
        !std::is_sorted(repeated.begin(), repeated.end()) || repeated[degree] == repeated[points])
        knots.refuse("its knots do not fit {} control points of degree {}", points, degree);
    return repeated;
}

Spline::Spline(const Value& curve) : degree_(curve[0].index(limits::spline_degree) + 1) {
    const bool is_bezier = curve.type().ends_with("BEZIERCURVE");
    const std::vector<Value> weights = curve[is_bezier ? 5 : 8].items();
    for (const Value& point : curve[1].items()) {
        const double weight = points_.size() < weights.size() ? weights[points_.size()].number() : 1;
        points_.push_back(weight * dvec4(vector_of(point[0]), 1));
    }
    if (!is_bezier) {
        knots_ = read_knots(curve[6], curve[5], points_.size(), degree_);
        return;
    }
    if (points_.size() <= degree_ || (points_.size() - 1) % degree_ != 0)
        curve.refuse("{} control points do not fit the degree {}", points_.size(), degree_);
    for (size_t at = 0; at <= points_.size() + degree_; ++at) {
        const size_t segment = (std::clamp<size_t>(at, 1, points_.size()) - 1) / degree_;
        knots_.push_back(static_cast<double>(segment));
    }
}

// De Boor's algorithm.
dvec3 Spline::at(double parameter) const {
    // The knot span that holds the parameter, and is not empty.
    const double* first = knots_.data();
    const double inside = std::max(parameter, std::nextafter(knots_[degree_], HUGE_VAL));
    const auto span =
        static_cast<size_t>(std::lower_bound(first + degree_, first + points_.size(), inside) - first) - 1;
    std::vector<dvec4> blend(&points_[span - degree_], &points_[span] + 1);
    for (size_t level = 1; level <= degree_; ++level) {
        for (size_t index = degree_; index >= level; --index) {
            const double low = knots_[span - degree_ + index];
            const double high = knots_[span + 1 + index - level];
            blend[index] = glm::mix(blend[index - 1], blend[index], (parameter - low) / (high - low));
        }
    }
    return dvec3(blend.back()) / blend.back().w;
}

std::vector<double> Spline::parameters_for(const Context& context) const {
    std::vector<double> parameters{knots_[degree_]};
    for (size_t span = degree_; span < points_.size(); ++span) {
        if (knots_[span] < knots_[span + 1]) subdivide(knots_[span], knots_[span + 1], 0, context, parameters);
    }
    return parameters;
}

void Spline::subdivide(double from, double to, int depth, const Context& context,
                       std::vector<double>& parameters) const {
    const dvec3 start = at(from);
    const dvec3 chord = at(to) - start;
    // Two samples, because the middle of an S-bend lies on its chord. A thirtieth is the sagitta of an arc of 15°.
    const auto strays = [&](double share) {
        const double distance = glm::length(glm::cross(at(glm::mix(from, to, share)) - start, chord));
        return distance >= glm::length(chord) * std::min(context.sagitta, glm::length(chord) / 30);
    };
    if (depth >= 8 || !(strays(1.0 / 3) || strays(2.0 / 3))) return parameters.push_back(to);
    subdivide(from, (from + to) / 2, depth + 1, context, parameters);
    subdivide((from + to) / 2, to, depth + 1, context, parameters);
}

}  // namespace gnomon::ifc
