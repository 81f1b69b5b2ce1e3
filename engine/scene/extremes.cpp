#include "engine/scene/extremes.h"

#include <algorithm>
#include <bit>

namespace gnomon {

ExtremePoints::ExtremePoints(std::vector<dvec3> points, size_t uses)
    : points_(std::move(points)), leaf_size_(uses > 16 ? 12 : points_.size()) {
    if (points_.size() <= leaf_size_) return;
    boxes_.resize(2 * std::bit_ceil(points_.size() / leaf_size_ + 1));
    split({1, 0, points_.size()});
}

std::array<ExtremePoints::Range, 2> ExtremePoints::halves_of(const Range& range) {
    const size_t middle = (range.first + range.end) / 2;
    return {{{2 * range.node, range.first, middle}, {2 * range.node + 1, middle, range.end}}};
}

void ExtremePoints::split(const Range& range) {
    Bounds& box = boxes_.at(range.node);
    for (size_t i = range.first; i < range.end; ++i) box.grow(points_[i]);
    if (range.end - range.first <= leaf_size_) return;
    const dvec3 size = box.max - box.min;
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const std::array<Range, 2> halves = halves_of(range);
    std::nth_element(points_.data() + range.first, points_.data() + halves[0].end, points_.data() + range.end,
                     [&](const dvec3& a, const dvec3& b) { return a[axis] < b[axis]; });
    for (const Range& half : halves) split(half);
}

double ExtremePoints::support_of(size_t node, const dvec3& direction) const {
    const dvec3 products = glm::max(boxes_[node].min * direction, boxes_[node].max * direction);
    return products.x + products.y + products.z;
}

void ExtremePoints::search(const Range& range, const dvec3& direction, double& farthest) const {
    if (range.end - range.first <= leaf_size_) {
        for (size_t i = range.first; i < range.end; ++i) farthest = std::max(farthest, glm::dot(points_[i], direction));
        return;
    }
    const std::array<Range, 2> halves = halves_of(range);
    const std::array supports{support_of(halves[0].node, direction), support_of(halves[1].node, direction)};
    const size_t first = supports[1] > supports[0] ? 1 : 0;
    for (const size_t half : {first, 1 - first}) {
        if (supports[half] > farthest) search(halves[half], direction, farthest);
    }
}

Bounds ExtremePoints::under(const dmat4& matrix) const {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 row(matrix[0][axis], matrix[1][axis], matrix[2][axis]);
        double ahead = -HUGE_VAL;
        double behind = -HUGE_VAL;
        search({1, 0, points_.size()}, row, ahead);
        search({1, 0, points_.size()}, -row, behind);
        bounds.min[axis] = matrix[3][axis] - behind;
        bounds.max[axis] = matrix[3][axis] + ahead;
    }
    return std::isfinite(bounds.diagonal()) ? bounds : Bounds();
}

}  // namespace gnomon
