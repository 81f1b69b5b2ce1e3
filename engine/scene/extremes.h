#pragma once

#include "engine/scene/transforms.h"

namespace gnomon {

/// Gives the exact bounds of some points under any affine map.
class Extremes {
public:
    /// For many `uses` it sorts the points into a k-d tree, after which each looks at only a few.
    Extremes(std::vector<dvec3> points, size_t uses);

    Bounds under(const dmat4& matrix) const;

private:
    struct Range {
        size_t node;
        size_t first;
        size_t end;
    };

    static std::array<Range, 2> halves_of(const Range& range);
    void split(const Range& range);
    double reach_of(size_t node, const dvec3& direction) const;
    void search(const Range& range, const dvec3& direction, double& farthest) const;

    std::vector<dvec3> points_;
    size_t leaf_size_;
    std::vector<Bounds> boxes_;  ///< the root is 1, and node n has 2n and 2n + 1
};

}  // namespace gnomon
