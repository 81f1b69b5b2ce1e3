#pragma once

#include <span>

#include "engine/bvh/leaves.h"

namespace gnomon {

/// A primitive reference: a leaf, or a piece of one after spatial splits, with its box.
struct Reference {
    Box box;
    uint32_t leaf = 0;
};

/// Equal slices of a box along each axis.
class Bins {
public:
    static constexpr int max_count = 32;

    Bins() = default;
    Bins(const Box& span, int count);

    int count() const { return count_; }
    bool has_width(int axis) const { return inv_width_[axis] > 0; }
    int index_of(float coordinate, int axis) const {
        return static_cast<int>(std::min(std::max(0.0F, (coordinate - start_[axis]) * inv_width_[axis]), last_));
    }
    float start_of(int index, int axis) const { return start_[axis] + static_cast<float>(index) / inv_width_[axis]; }

private:
    vec3 start_{0};
    vec3 inv_width_{0};
    int count_ = 0;
    float last_ = 0;
};

/// A way to partition references, with its cost by the surface area heuristic (SAH).
struct Split {
    float cost = HUGE_VALF;
    Bins bins;
    int axis = 0;
    int first_high_bin = 0;
    Box low;
    Box high;
    size_t low_count = 0;
    size_t high_count = 0;

    bool found() const { return cost < HUGE_VALF; }
};

/// The best object split, which partitions the references by their centroids.
Split best_object_split(std::span<const Reference> references, int bin_count);

/// The best spatial split, which clips the references that straddle its plane, making at most `spare` new ones (Stich,
/// Friedrich and Dietrich, "Spatial Splits in Bounding Volume Hierarchies", 2009).
Split best_spatial_split(std::span<const Reference> references, std::span<const shared::Leaf> leaves, int bin_count,
                         size_t spare);

}  // namespace gnomon
