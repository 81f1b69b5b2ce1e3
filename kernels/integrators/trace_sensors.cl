// Adds up what each sensor receives from a list of sources in the sky. With EXCLUDES_OBJECTS a sensor has a second
// reading, without the excluded objects. Neighbouring work-items take the sources in the same order, so their rays are
// parallel and coherent.
#define ORDERED_TRANSPARENCY 1
#include "kernels/common/launch.h"
#include "kernels/common/study_types.h"
#include "kernels/shading/comparison.h"

kernel void trace_sensors(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, EXCLUSION_PARAMETERS,
                          global const SensorRecord* restrict sensors, global const SourceRecord* restrict sources,
                          uint count, global float4* restrict readings) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const Scene scene_excluding = scene_without(&scene, excluded, excluded_words);
        const SensorRecord sensor = sensors[ITEM.x];
        float4 with = 0;
        float4 without = 0;
        for (uint i = 0; i < count; ++i) {
            const Ray ray = {sensor.start.xyz, sources[i].direction.xyz, 0, INFINITY};
            const float cosine = dot3(sensor.normal.xyz, ray.direction);
            if (!(cosine > 0)) continue;
            const float2 transmittances = compare_transmittance(&scene_excluding, &tree, stack, ray);
            const float4 contribution_here = sources[i].contribution * (float4)(1, cosine, cosine, cosine);
            with += transmittances.x * contribution_here;
            without += transmittances.y * contribution_here;
        }
        readings[ITEM.x * (1 + EXCLUDES_OBJECTS)] = with;
        if (EXCLUDES_OBJECTS) readings[2 * ITEM.x + 1] = without;
    }
    COUNT_COMPLETION;
}
