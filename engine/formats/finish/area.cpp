// The error bound and the exact sums are those of Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast
// Robust Geometric Predicates" (1997).
#include "engine/formats/finish/area.h"

#include <algorithm>
#include <array>
#include <limits>

namespace gnomon {
namespace {

/// A sum of up to six products, held exactly as a non-overlapping floating-point expansion.
class ExactSum {
public:
    void add_product(double a, double b) {
        const double product = a * b;
        add(product);
        add(std::fma(a, b, -product));
    }
    bool is_zero() const {
        return std::all_of(terms_.begin(), terms_.end(), [](double term) { return term == 0; });
    }

private:
    void add(double value) {
        for (size_t i = 0; i < count_; ++i) {
            const double sum = value + terms_[i];
            const double taken = sum - value;
            terms_[i] = (value - (sum - taken)) + (terms_[i] - taken);
            value = sum;
        }
        terms_[count_++] = value;
    }

    std::array<double, 12> terms_{};
    size_t count_ = 0;
};

/// The fast filter and the exact test both take the triangle's orientation in the plane of the axes x and y.
bool has_area_filtered(const dvec3& a, const dvec3& b, const dvec3& c, int x, int y) {
    const double left = (a[x] - c[x]) * (b[y] - c[y]);
    const double right = (a[y] - c[y]) * (b[x] - c[x]);
    return std::abs(left - right) > 2 * std::numeric_limits<double>::epsilon() * (std::abs(left) + std::abs(right));
}

bool has_area_exact(const dvec3& a, const dvec3& b, const dvec3& c, int x, int y) {
    ExactSum sum;
    const auto add_edge = [&](const dvec3& from, const dvec3& to) {
        sum.add_product(from[x], to[y]);
        sum.add_product(-from[y], to[x]);
    };
    add_edge(a, b);
    add_edge(b, c);
    add_edge(c, a);
    return !sum.is_zero();
}

}  // namespace

bool has_area(const dvec3& a, const dvec3& b, const dvec3& c) {
    return has_area_filtered(a, b, c, 0, 1) || has_area_filtered(a, b, c, 1, 2) || has_area_filtered(a, b, c, 2, 0) ||
           has_area_exact(a, b, c, 0, 1) || has_area_exact(a, b, c, 1, 2) || has_area_exact(a, b, c, 2, 0);
}

}  // namespace gnomon
