#include "tests/render/beams.h"

namespace gnomon::test {

Rays ray_bundles(size_t runs, const dvec3& middle, uint32_t seed) {
    Dice dice(seed);
    Rays rays;
    for (size_t run = 0; run < runs; ++run) {
        const dvec3 target = middle + dice.in_cube(0.8);
        dvec3 heading = dice.direction();
        if (run % 4 == 0) heading[static_cast<int>(run / 4 % 3)] = 0;
        if (run % 8 == 0) heading = {0, -1, 0};
        const dvec3 start = target - dice.between(0.2, 3) * heading;
        const double width = std::pow(10, dice.between(-4, -1.5));
        for (size_t i = 0; i < 64; ++i) {
            const dvec3 aside = dice.in_cube(width);
            if (run % 3 == 0) rays.push_back(ray(start, heading + aside));
            if (run % 3 == 1) rays.push_back(ray(start + aside, heading));
            if (run % 3 == 2) rays.push_back(ray(start + aside, target - start - aside, 0, 1));
            if (run % 5 != 0) continue;
            if (i % 7 == 0) rays.back().direction.w = static_cast<float>(dice.unit());
            if (i % 11 == 0) rays.back().origin.w = static_cast<float>(2 * dice.unit());
            if (run % 10 == 0 && i == run % 64) rays.back().origin.y = run % 20 == 0 ? NAN : HUGE_VALF;
        }
    }
    return rays;
}

size_t beam_errors(Rig& rig, const Rays& rays) {
    const LaunchSettings beams{.every_kernel = {.walk = TraversalMethod::beam}, .traversal = Traversal::bvh};
    const Hits truth = rig.trace(rays, RayQuery::nearest, {.traversal = Traversal::exhaustive});
    const Hits blockers = rig.trace(rays, RayQuery::any_blocker, beams);
    size_t errors = differences(rig.trace(rays, RayQuery::nearest, beams), truth);
    for (size_t i = 0; i < rays.size(); ++i) errors += (blockers[i].primitive < 0) != (truth[i].primitive < 0) ? 1 : 0;
    return errors;
}

}  // namespace gnomon::test
