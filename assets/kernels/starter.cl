// A first kernel
//
// Gnomon runs it once for each pixel. Save this file, and the picture follows.
//
// The arguments may come in any order, and all but the image may be left out:
//     global float4* image    linear RGB and alpha, row by row from the top
//     uint2 size              the picture's
//     uint sample             0, 1, 2 and so on; take it, and the pictures are averaged
//     local float* anything   one element, of any type, for each item of the work-group
//     float or int            a slider; its comment gives the default and the range
//     SCENE                   the model, as the variable `scene`
//
// gnomon.h has camera_ray, closest_hit, surface_at, leave_surface, is_occluded, transmittance, light_count,
// sample_light, environment, scene_size, random2 and cosine_direction.
#include "gnomon.h"

kernel void draw(global float4* image, uint2 size, SCENE, float contrast /* 1, from 0 to 4 */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    // The launch is padded to whole work-groups, so some work-items lie outside the picture.
    if (pixel.x >= size.x || pixel.y >= size.y) return;

    const Ray ray = camera_ray(scene, pixel);
    const Hit hit = closest_hit(scene, ray);
    float3 color = environment(scene, ray.direction);
    if (hit.found) {
        const Surface surface = surface_at(scene, hit);
        // WATCH gives back its value. Click a pixel, and the Probe tab shows it.
        const float facing = WATCH(fabs(dot(surface.normal, ray.direction)));
        color = surface.color * pow(facing, contrast);
    }
    image[pixel.y * size.x + pixel.x] = (float4)(color, 1);
}
