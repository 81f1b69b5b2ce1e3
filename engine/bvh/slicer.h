// Clipping for spatial splits.
#pragma once

#include <glm/gtc/type_ptr.hpp>

#include "engine/bvh/leaf_bounds.h"

namespace gnomon {

/// Cuts a box into slices across one axis, from low to high.
class BoxSlicer {
public:
    BoxSlicer(const SimdBox& box, int axis) : rest_(box), other_lanes_(lanes_other_than(axis)) {}

    /// Returns the slice between the previous plane and this one, which must pass through the box.
    SimdBox cut(float plane) {
        const Float4 bound = on_axis(plane);
        const SimdBox slice{rest_.min, min4(rest_.max, bound)};
        rest_.min = max4(rest_.min, bound);
        return slice;
    }

    /// What lies above the last plane.
    const SimdBox& rest() const { return rest_; }

    /// A point with the given coordinate along the axis, and NaN for the others.
    Float4 on_axis(float coordinate) const { return nan_where(other_lanes_, splat4(coordinate)); }

private:
    SimdBox rest_;
    Int4 other_lanes_;
};

/// The same for the part of a leaf that lies within a box. A sphere is cut as its box. Rounding can leave a flat slice
/// just outside its flat box, so slices are moved into the box, not cut off by it.
class LeafSlicer {
public:
    LeafSlicer(const shared::Leaf& leaf, const SimdBox& box, int axis)
        : leaf_(leaf), box_(box, axis), section_{box.max, box.min} {
        const auto height = [&](int corner) { return glm::value_ptr(leaf.corners[corner])[axis]; };
        heights_ = Float4{height(0), height(1), height(2), height(3)};
    }

    SimdBox cut(float plane) {
        const SimdBox slab = box_.cut(plane);
        if (is_sphere(leaf_)) return slab;

        const Float4 planes = splat4(plane);
        const Int4 is_below = less4(heights_, planes);
        const SimdBox slice = section_with_corners(is_below & ~was_below_);
        was_below_ = is_below;

        // Four edges go around the leaf, and the fifth is the one that its triangles share.
        const Float4 outer = crossings(heights_, Float4{heights_[1], heights_[3], heights_[0], heights_[2]}, planes);
        const Float4 inner = crossings(splat4(heights_[1]), splat4(heights_[2]), planes);
        const Float4 a = corner_of(leaf_, 0);
        const Float4 b = corner_of(leaf_, 1);
        const Float4 c = corner_of(leaf_, 2);
        const Float4 d = corner_of(leaf_, 3);
        section_ = {box_.rest().max, slab.min};
        section_.grow(a + (b - a) * outer[0]);
        section_.grow(b + (d - b) * outer[1]);
        section_.grow(c + (a - c) * outer[2]);
        section_.grow(d + (c - d) * outer[3]);
        section_.grow(b + (c - b) * inner);
        // The slices on both sides reach the plane exactly, so no gap opens between them.
        section_.grow(box_.on_axis(plane));
        return slab.clamp(join(slice, section_));
    }

    SimdBox rest() const {
        return is_sphere(leaf_) ? box_.rest() : box_.rest().clamp(section_with_corners(~was_below_));
    }

private:
    /// How far along each of four edges a plane lies, or NaN for an edge that it does not cross.
    static Float4 crossings(Float4 from, Float4 to, Float4 planes) {
        return nan_where(~(less4(from, planes) ^ less4(to, planes)), (planes - from) / (to - from));
    }

    /// The bounds of the last section and of the corners whose lanes are set.
    SimdBox section_with_corners(Int4 is_wanted) const {
        const Float4 zero_or_nan = nan_where(~is_wanted, splat4(0));
        SimdBox box = section_;
        box.grow(corner_of(leaf_, 0) + zero_or_nan[0]);
        box.grow(corner_of(leaf_, 1) + zero_or_nan[1]);
        box.grow(corner_of(leaf_, 2) + zero_or_nan[2]);
        box.grow(corner_of(leaf_, 3) + zero_or_nan[3]);
        return box;
    }

    const shared::Leaf& leaf_;
    BoxSlicer box_;
    /// The bounds of the points where the last plane crosses the edges. They start as the box turned inside out, which
    /// serves as empty for points that are then clamped to the box.
    SimdBox section_;
    Float4 heights_;  ///< the corners' coordinates along the axis
    Int4 was_below_{};
};

}  // namespace gnomon
