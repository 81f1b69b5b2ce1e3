#include "engine/formats/finish/origin.h"

#include <algorithm>

#include "engine/formats/finish/rounding.h"

namespace gnomon {
namespace {

double distance_to(const Bounds& bounds, const dvec3& point) {
    return glm::distance(glm::clamp(point, bounds.min, bounds.max), point);
}

/// Rounds the centre to a few bits, so that subtracting it from single-precision input causes little or no rounding.
dvec3 round_center(const Bounds& bounds) {
    if (bounds.diagonal() == 0) return bounds.min;
    const double step = std::ldexp(1.0, std::ilogb(bounds.diagonal()) - 4);
    return glm::round(bounds.center() / step) * step;
}

/// The AABB of the half of the sample that is nearest to its median.
Bounds core_of(std::vector<Bounds> sample) {
    const auto middle = sample.begin() + static_cast<ptrdiff_t>(sample.size() / 2);
    const auto split_by = [&](const auto& key) {
        std::nth_element(sample.begin(), middle, sample.end(),
                         [&](const Bounds& a, const Bounds& b) { return key(a) < key(b); });
    };
    dvec3 median(0);
    for (int axis = 0; axis < 3; ++axis) {
        split_by([&](const Bounds& box) { return box.center()[axis]; });
        median[axis] = middle->center()[axis];
    }
    split_by([&](const Bounds& box) { return glm::distance(box.center(), median); });
    Bounds core;
    std::for_each(sample.begin(), middle + 1, [&](const Bounds& box) { core.grow(box); });
    return core;
}

/// The rounding error as a fraction of the box's size, up to 1.
double distortion_of(const Bounds& box, const dvec3& origin) {
    return box.diagonal() > 0 ? std::min(rounding_error(box, origin) / box.diagonal(), 1.0) : 0;
}

/// If `origin` distorts a quarter of the sample, the scene has clusters far apart. The origin then moves to the
/// distorted one, provided that the others suffer less from that, as coarser ones do.
dvec3 least_distorting(const dvec3& origin, const std::vector<Bounds>& sample) {
    std::vector<Bounds> distorted = sample;
    std::erase_if(distorted, [&](const Bounds& box) { return distortion_of(box, origin) <= max_distortion; });
    if (4 * distorted.size() < sample.size()) return origin;
    const dvec3 other = round_center(core_of(std::move(distorted)));
    double gain = 0;
    for (const Bounds& box : sample) gain += distortion_of(box, origin) - distortion_of(box, other);
    return gain > 0 ? other : origin;
}

}  // namespace

dvec3 origin_for(const Bounds& bounds, const std::vector<Bounds>& sample) {
    if (bounds.empty()) return dvec3(0);
    const dvec3 origin = distance_to(bounds, dvec3(0)) <= bounds.diagonal() ? dvec3(0) : round_center(bounds);
    if (sample.empty()) return origin;
    // At 64 diagonals from the origin, the core would lose six bits of precision.
    const Bounds core = core_of(sample);
    return least_distorting(distance_to(core, origin) > 64 * core.diagonal() ? round_center(core) : origin, sample);
}

}  // namespace gnomon
