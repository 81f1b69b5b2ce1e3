// A small path tracer
//
// Every surface is matt. At each bounce the path asks the lights for their share, and goes on in a random direction.
#include "gnomon.h"

kernel void paths(global float4* image, uint2 size, uint sample, SCENE, int bounces /* 2, from 0 to 8 */,
                  float exposure /* 0, from -6 to 6: in stops */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    if (pixel.x >= size.x || pixel.y >= size.y) return;

    Ray ray = camera_ray(scene, pixel);
    float3 throughput = 1;
    float3 radiance = 0;
    for (int bounce = 0; bounce <= bounces; ++bounce) {
        const Hit hit = closest_hit(scene, ray);
        if (!hit.found) {
            radiance += throughput * environment(scene, ray.direction);
            break;
        }
        const Surface surface = surface_at(scene, hit);
        radiance += throughput * surface.emission;
        throughput *= surface.color;
        WATCH(throughput);
        for (uint i = 0; i < light_count(scene); ++i) {
            const Light light = sample_light(scene, i, surface);
            const float cosine = fmax(dot(surface.normal, light.direction), 0.0f);
            radiance += throughput * light.irradiance * (cosine / M_PI_F) * transmittance(scene, light.ray);
        }
        // The density of this direction cancels the cosine and the 1 / pi of a matt surface.
        ray = leave_surface(surface, cosine_direction(surface.normal, random2(pixel, sample, bounce)), INFINITY);
    }
    image[pixel.y * size.x + pixel.x] = (float4)(radiance * exp2(exposure), 1);
}
