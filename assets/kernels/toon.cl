// Toon shading
//
// Every light casts a shadow, through glass too, and the sum is cut into a few flat tones.
#include "gnomon.h"

float3 direct_light(Scene scene, Surface surface) {
    float3 sum = 0;
    for (uint i = 0; i < light_count(scene); ++i) {
        const Light light = sample_light(scene, i, surface);
        const float cosine = fmax(dot(surface.normal, light.direction), 0.0f);
        sum += light.irradiance * cosine * transmittance(scene, light.ray);
    }
    return sum / M_PI_F;
}

kernel void toon(global float4* image, uint2 size, uint sample, SCENE, int tones /* 3, from 1 to 12 */,
                 float ambient /* 0.3, from 0 to 1: the light in the shadows */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    if (pixel.x >= size.x || pixel.y >= size.y) return;

    const Ray ray = camera_ray(scene, pixel);
    const Hit hit = closest_hit(scene, ray);
    float3 color = environment(scene, ray.direction);
    if (hit.found) {
        const Surface surface = surface_at(scene, hit);
        const float brightness = WATCH(dot(direct_light(scene, surface), (float3)(0.21f, 0.72f, 0.07f)));
        const float tone = round(fmin(brightness, 1.0f) * tones) / tones;
        color = surface.emission + surface.color * mix(ambient, 1.0f, tone);
    }
    image[pixel.y * size.x + pixel.x] = (float4)(color, 1);
}
