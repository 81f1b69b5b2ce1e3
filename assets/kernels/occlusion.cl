// Ambient occlusion
#include "gnomon.h"

kernel void occlusion(global float4* image, uint2 size, uint sample, SCENE, float radius /* 1, from 0.05 to 10 */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    if (pixel.x >= size.x || pixel.y >= size.y) return;
    const Hit hit = closest_hit(scene, camera_ray(scene, pixel));
    float open = 1;
    if (hit.found) {
        const Surface surface = surface_at(scene, hit);
        const float3 direction = WATCH(cosine_direction(surface.geometric_normal, random2(pixel, sample, 0)));
        open = !is_occluded(scene, leave_surface(surface, direction, radius));
    }
    image[pixel.y * size.x + pixel.x] = (float4)(open, open, open, 1);
}
