// Finds the mean transmittance from each pixel's surface to the frame's lights, or to the sky, and writes it into
// `transmittances`. In a study's map each light is weighted by its power, and `factors` weigh the transmittance with
// the excluded objects and without them. The tally is the number of rays cast.
#define ORDERED_TRANSPARENCY 1
#include "kernels/common/study_types.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sky_rays.h"
#include "kernels/shading/comparison.h"

ITEM_FUNCTION float2 mean_transmittances(Scene scene, Tree tree, Lights lights, const Frame* restrict frame,
                                         EXCLUSION_PARAMETERS, uint2 pixel, Hit hit, uint* ray_count) {
    OPEN_STACK(stack, tree.stacks);
    const Ray camera_ray = primary_ray(frame, pixel);
    hit = with_ground(frame, camera_ray, hit);
    const uint count = frame->sky_rays > 0 ? frame->sky_rays : frame->light_count;
    const Scene scene_excluding = scene_without(&scene, excluded, excluded_words);
    float2 sum = 0;
    if (hit.primitive >= 0) {
        const Surface surface = surface_or_ground_at(&scene, frame, camera_ray, hit);
        for (uint i = 0; i < count; ++i) {
            const LightSample light = frame->sky_rays > 0
                                          ? sample_sky(frame, &surface, pixel, frame->sample * count + i)
                                          : light_for_pixel(frame, &lights, i, pixel, &surface);
            const Ray ray = shadow_ray(&surface, light);
            if (verdict_without_ray(&surface, light) != VERDICT_LIT || is_blocked_by_ground(frame, ray)) continue;
            float weight = frame->view == VIEW_SUN_HOURS || frame->view == VIEW_IRRADIATION ? light.irradiance.x : 1;
            if (frame->view == VIEW_IRRADIATION) weight *= dot3(surface.shading_normal, light.direction);
            float2 through = compare_transmittance(&scene_excluding, &tree, stack, ray);
            if (frame->view == VIEW_SUN_HOURS) through = (float2)(sunniness(through.x), sunniness(through.y));
            sum += weight * through;
            ++*ray_count;
        }
        // A surface of an excluded object shows no difference, as it is absent from the second scene.
        if (EXCLUDES_OBJECTS != 0 && hit.primitive != GROUND &&
            is_excluded(&scene_excluding, part_of(&scene, hit), hit.instance))
            sum.y = sum.x;
    }
    return sum / (float)max(count, 1U);
}

kernel void trace_shares(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, LIGHT_PARAMETERS,
                         EXCLUSION_PARAMETERS, float2 factors, global const Hit* restrict hits,
                         global float* restrict transmittances) {
    OPEN_TALLY;
    uint ray_count = 0;
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        OPEN_TREE;
        const float2 mean = mean_transmittances(scene, tree, lights, &frame, excluded, excluded_words,
                                                pixel_of(&frame, ITEM), load_hit(hits, ITEM_INDEX), &ray_count);
        transmittances[ITEM_INDEX] = factors.x * mean.x + factors.y * mean.y;
    }
    COUNT_COMPLETION_WITH_TALLY(ray_count);
}
