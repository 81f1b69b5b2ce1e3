// Writes the denoiser's guides: adds the albedo, normal and depth of what each pixel sees to the film's AOVs. All are 0
// where it sees nothing.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"
#include "kernels/integrators/path_order.h"
#include "kernels/shading/ground_plane.h"
#include "kernels/shading/material.h"

ITEM_FUNCTION void add_guides(const Scene* scene, const Frame* frame, uint2 pixel, Hit hit, global float4* pixel_aovs) {
    const Ray ray = lens_ray(frame, pixel);
    hit = hide_ground_hit(frame, with_ground(frame, ray, hit));
    const bool is_hit = hit.primitive >= 0;
    float3 albedo = 0;
    float3 normal = 0;
    if (is_hit) {
        const Surface surface = surface_or_ground_at(scene, frame, ray, hit);
        const MaterialParams params = material_params_at(scene, &frame->environment, &surface, hit.primitive,
                                                         footprint_of(frame, ray, hit, &surface));
        // Written with ?:, this aborts the compiler of PoCL 6.0.
        albedo = select(fmin(params.emission, 1.0f), params.color, (float3)(max_component(params.color)) > 0);
        normal = params.normal;
    }
    add_to_film(pixel_aovs + AOV_ALBEDO, frame->taken, albedo, is_hit);
    add_to_film(pixel_aovs + AOV_NORMAL, frame->taken, normal, is_hit);
    add_to_film(pixel_aovs + AOV_DEPTH, frame->taken, (float3)(is_hit ? hit.t : 0, 0, 0), is_hit);
}

// `queued_samples` is 0 in direct mode, which has one sample.
kernel void note_guides(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, global const Hit* restrict hits,
                        uint queued_samples, global float4* restrict aovs) {
    if (HAS_WORK) {
        OPEN_SCENE;
        global float4* pixel_aovs = aovs + AOV_COUNT * film_index(&frame, ITEM);
        const uint first = first_hit_of(ITEM, launch.extent, queued_samples);
        Frame own = frame;
        for (uint i = 0; i < max(queued_samples, 1U); ++i, advance_sample(&own))
            add_guides(&scene, &own, pixel_of(&frame, ITEM), load_hit(hits, first + i), pixel_aovs);
        // Only paths and lamps sampled from the light tree are noisy.
        if (queued_samples == 0 && frame.picked_lamps == 0) pixel_aovs[AOV_SQUARES] = 0;
    }
    COUNT_COMPLETION;
}
