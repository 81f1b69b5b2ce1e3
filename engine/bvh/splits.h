#pragma once

#include <span>

#include "engine/bvh/binary_tree.h"
#include "kernels/common/bvh_types.h"

namespace gnomon {

/// A primitive reference: a leaf, or a piece of one after spatial splits, with its box. It becomes a leaf node.
using Reference = TreeNode;

/// Equal slices of a box along each axis.
class Bins {
public:
    static constexpr int max_count = 32;

    Bins(const SimdBox& span, int count);

    int count() const { return count_; }
    /// The bin along each axis of a point within the span. An axis without width gives NaN, and so the last bin.
    Int4 indices_of(Float4 point) const { return truncate4(min4(last_, (point - start_) * inv_width_)); }
    int index_of(Float4 point, int axis) const { return indices_of(point)[axis]; }
    float start_of(int index, int axis) const { return start_[axis] + static_cast<float>(index) * width_[axis]; }

private:
    Float4 start_;
    Float4 width_;
    Float4 inv_width_;
    Float4 last_;
    int count_;
};

/// A way to partition references, with its cost by the surface area heuristic (SAH).
struct Split {
    float cost = HUGE_VALF;
    int axis = 0;
    int first_high_bin = 0;
    uint32_t low_count = 0;
    uint32_t high_count = 0;
    SimdBox low;
    SimdBox high;

    bool found() const { return cost < HUGE_VALF; }
};

/// The best object split, which partitions the references by their centroids.
Split best_object_split(std::span<const Reference> references, const Bins& bins);

/// The best spatial split across one axis, which clips the references that straddle its plane, making at most `spare`
/// new ones (Stich, Friedrich and Dietrich, "Spatial Splits in Bounding Volume Hierarchies", 2009).
Split best_spatial_split(std::span<const Reference> references, std::span<const shared::Leaf> leaves, const Bins& bins,
                         int axis, size_t spare);

}  // namespace gnomon
