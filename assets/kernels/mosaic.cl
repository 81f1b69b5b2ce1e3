// A mosaic of work-groups
//
// Each work-group averages its pixels through local memory, so the tiles show the shape that is set on the Tuning tab.
#include "gnomon.h"

kernel void mosaic(global float4* image, uint2 size, SCENE, local float4* colors,
                   float grout /* 0.35, from 0 to 1: how dark the joints are */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    const bool is_inside = pixel.x < size.x && pixel.y < size.y;
    const uint item = get_local_id(1) * get_local_size(0) + get_local_id(0);
    const uint items = get_local_size(0) * get_local_size(1);

    // Every item must reach the barriers, so one that lies outside the picture stays, and adds nothing.
    colors[item] = 0;
    if (is_inside) {
        const Ray ray = camera_ray(scene, pixel);
        const Hit hit = closest_hit(scene, ray);
        const Surface surface = surface_at(scene, hit);
        const float3 lit = surface.color * (0.3f + 0.7f * fabs(dot(surface.normal, ray.direction)));
        colors[item] = (float4)(hit.found ? lit : environment(scene, ray.direction), 1);
    }
    // Each round folds the upper half of what is left onto the lower half. It works for any number of items.
    for (uint left = items; left > 1; left = (left + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < left / 2) colors[item] += colors[item + (left + 1) / 2];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const bool is_joint = get_local_id(0) == 0 || get_local_id(1) == 0;
    const float3 mean = WATCH(colors[0].xyz / colors[0].w);
    if (is_inside) image[pixel.y * size.x + pixel.x] = (float4)(mean * (is_joint ? 1 - grout : 1), 1);
}
