// Adds up what each sensor gets from some sources in the sky. With LEAVES_OUT it has a second reading, without those
// objects. Neighbours take the sources in step, so their rays run side by side.
#define LAYERED 1
#include "kernels/common/launch.h"
#include "kernels/common/study_types.h"
#include "kernels/shading/comparison.h"

kernel void trace_sensors(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, LEFT_OUT_PARAMETERS,
                          global const SensorRecord* restrict sensors, global const SourceRecord* restrict sources,
                          uint count, global float4* restrict readings) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const Scene less = scene_without(&scene, left_out, left_out_words);
        const SensorRecord sensor = sensors[ITEM.x];
        float4 with = 0;
        float4 without = 0;
        for (uint i = 0; i < count; ++i) {
            const Ray ray = {sensor.start.xyz, sources[i].direction.xyz, 0, INFINITY};
            const float cosine = dot3(sensor.normal.xyz, ray.direction);
            if (!(cosine > 0)) continue;
            const float2 shares = compare_transmittance(&less, &tree, stack, ray);
            const float4 given = sources[i].gives * (float4)(1, cosine, cosine, cosine);
            with += shares.x * given;
            without += shares.y * given;
        }
        readings[ITEM.x * (1 + LEAVES_OUT)] = with;
        if (LEAVES_OUT) readings[2 * ITEM.x + 1] = without;
    }
    COUNT_COMPLETION;
}
