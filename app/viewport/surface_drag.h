#pragma once

#include "app/viewport/ray_caster.h"
#include "engine/scene/camera.h"

namespace gnomon {

/// Keeps a dragged box on the surface under it. The box climbs what is less than half its height, and drops off edges.
/// The rays must not see the dragged objects themselves.
class SurfaceDrag {
public:
    /// `box` is measured along the right, up and forward of `axes`. One that floats keeps its distance from the
    /// surface. Empty if nothing lies under it.
    static std::optional<SurfaceDrag> start(const Axes& axes, const Bounds& box, const RayCaster& cast);

    /// Moves the box by the horizontal part of `way`, and returns the translation that keeps it on the surface. Where
    /// there is none, it keeps its height.
    dvec3 move(const dvec3& way, const RayCaster& cast);

private:
    SurfaceDrag(const Axes& axes, const Bounds& box) : axes_(axes), box_(box) {}

    /// The heights of the surfaces under the box's footprint, from no higher than `top`.
    std::vector<double> heights_below(double top, const RayCaster& cast) const;
    double max_climb() const;

    Axes axes_;
    Bounds box_;
    double gap_ = 0;
    double highest_base_ = 0;  ///< during this drag, so that a cup which fell off a table gets back onto it
};

/// Where a point that is dragged by `pixels` goes on the horizontal plane through it. Where that plane is seen nearly
/// edge-on, a drag up the picture pushes the point away at a steady rate.
dvec3 dragged_horizontally(const dvec3& point, const dvec2& pixels, const Camera& camera, Size picture,
                           const dvec3& up);

}  // namespace gnomon
