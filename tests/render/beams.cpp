#include "tests/render/beams.h"

#include "tests/support/instances.h"

namespace gnomon::test {
namespace {

/// The same points, with a direction that is `factor` times as long.
shared::RayRecord stretched(const shared::RayRecord& ray, float factor) {
    return {ray.origin, vec4(vec3(ray.direction) * factor, ray.direction.w / factor)};
}

}  // namespace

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
            if (run % 7 == 2)
                rays.back() = stretched(rays.back(), std::pow(10.0F, static_cast<float>(run % 5) * 4 - 9));
            if (run % 5 != 0) continue;
            if (i % 7 == 0) rays.back().direction.w = static_cast<float>(dice.unit());
            if (i % 11 == 0) rays.back().origin.w = static_cast<float>(2 * dice.unit());
            if (run % 10 == 0 && i == run % 64) rays.back().origin.y = run % 20 == 0 ? NAN : HUGE_VALF;
        }
    }
    return rays;
}

size_t traversal_errors(Rig& rig, const Rays& rays, TraversalMethod method) {
    const LaunchSettings launch{.every_kernel = {.walk = method}, .traversal = Traversal::bvh};
    if (rig.renderer.device().prepare_rays({1, 1}, RayQuery::nearest, Traversal::bvh, launch).method != method)
        return rays.size();
    const Hits truth = rig.trace(rays, RayQuery::nearest, {.traversal = Traversal::exhaustive});
    const Hits blockers = rig.trace(rays, RayQuery::any_blocker, launch);
    size_t errors = differences(rig.trace(rays, RayQuery::nearest, launch), truth);
    for (size_t i = 0; i < rays.size(); ++i) errors += (blockers[i].primitive < 0) != (truth[i].primitive < 0) ? 1 : 0;
    return errors;
}

Scene scattered_instances(size_t count, const dvec3& middle) {
    Dice dice(3);
    std::vector<Copy> copies{{1, matrix_of({middle, {0, 0, 0}, {1, 0, 1}})}};
    while (copies.size() < count) copies.push_back({0, any_matrix(dice, 0.4, middle + dice.in_cube(0.8))});
    return Twins({soup(40, 0.3, 1), soup(3, 1, 2)}, copies, {floor_mesh(2, 2).placed(1, 0, middle - dvec3(0, 1, 0))})
        .instanced;
}

}  // namespace gnomon::test
