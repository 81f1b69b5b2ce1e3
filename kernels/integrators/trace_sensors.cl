// Adds up what each sensor receives from a list of sources in the sky. With EXCLUDES_OBJECTS a sensor has a second
// reading, without the excluded objects. Neighbouring work-items take the sources in the same order, so their rays are
// parallel and coherent.
#define ORDERED_TRANSPARENCY 1
#include "kernels/common/launch.h"
#include "kernels/common/study_types.h"
#include "kernels/shading/comparison.h"

INLINE void receive(SensorSums* sums, SourceRecord source, float cosine, float transmittance, float min_transmittance) {
    const float sunny = transmittance >= min_transmittance ? sunniness(transmittance) : 0;
    const float through = transmittance * cosine;
    sums->received += source.contribution * (float4)(sunny, through, through, through);
    sums->more += (float2)(source.contribution.x * sunny * transmittance, source.direction.w * through);
}

kernel void trace_sensors(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, EXCLUSION_PARAMETERS,
                          global const SensorRecord* restrict sensors, global const SourceRecord* restrict sources,
                          uint count, global SensorSums* restrict readings) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const Scene scene_excluding = scene_without(&scene, excluded, excluded_words);
        const SensorRecord sensor = sensors[ITEM.x];
        SensorSums with = {(float4)(0), (float2)(0), (float2)(0)};
        SensorSums without = with;
        for (uint i = 0; i < count; ++i) {
            const Ray ray = {sensor.start.xyz, sources[i].direction.xyz, 0, INFINITY};
            const float cosine = dot3(sensor.normal.xyz, ray.direction);
            if (!(cosine > 0)) continue;
            const float2 transmittances = compare_transmittance(&scene_excluding, &tree, stack, ray);
            receive(&with, sources[i], cosine, transmittances.x, sensor.normal.w);
            if (EXCLUDES_OBJECTS) receive(&without, sources[i], cosine, transmittances.y, sensor.normal.w);
        }
        readings[ITEM.x * (1 + EXCLUDES_OBJECTS)] = with;
        if (EXCLUDES_OBJECTS) readings[2 * ITEM.x + 1] = without;
    }
    COUNT_COMPLETION;
}
