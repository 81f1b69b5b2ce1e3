#pragma once

#include "engine/scene/transforms.h"

namespace gnomon {

/// Computes the exact AABB of a point set under any affine transform, by searching for the extreme point along each
/// axis.
class ExtremePoints {
public:
    /// If `uses` is large, the points are sorted into a k-d tree, so that each query visits only a few of them.
    ExtremePoints(std::vector<dvec3> points, size_t uses);

    Bounds under(const dmat4& matrix) const;

private:
    struct Range {
        size_t node;
        size_t first;
        size_t end;
    };

    static std::array<Range, 2> halves_of(const Range& range);
    void split(const Range& range);
    double support_of(size_t node, const dvec3& direction) const;
    void search(const Range& range, const dvec3& direction, double& farthest) const;

    std::vector<dvec3> points_;
    size_t leaf_size_;
    std::vector<Bounds> boxes_;  ///< the nodes' AABBs; the root is 1, and node n has the children 2n and 2n + 1
};

}  // namespace gnomon
