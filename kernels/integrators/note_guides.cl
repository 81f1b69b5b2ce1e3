// Writes the denoiser's guides: adds the albedo, normal and depth of what each pixel sees to the film's AOVs. All are 0
// where it sees nothing.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"
#include "kernels/shading/ground_plane.h"
#include "kernels/shading/material.h"

// The hits are in row order or, with `is_queue`, in the order of the first path queue from `first` on.
kernel void note_guides(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, global const Hit* restrict hits,
                        uint is_queue, uint first, global float4* restrict aovs) {
    if (HAS_WORK) {
        OPEN_SCENE;
        const Ray ray = lens_ray(&frame, pixel_of(&frame, ITEM));
        const Hit hit = hide_ground_hit(
            &frame,
            with_ground(&frame, ray, load_hit(hits, is_queue ? first + queue_index(ITEM, launch.extent) : ITEM_INDEX)));
        const bool is_hit = hit.primitive >= 0;
        float3 albedo = 0;
        float3 normal = 0;
        if (is_hit) {
            const Surface surface = surface_or_ground_at(&scene, &frame, ray, hit);
            const MaterialParams params = material_params_at(&scene, &frame.environment, &surface, hit.primitive,
                                                             footprint_of(&frame, ray, hit, &surface));
            // Written with ?:, this aborts the compiler of PoCL 6.0.
            albedo = select(fmin(params.emission, 1.0f), params.color, (float3)(max_component(params.color)) > 0);
            normal = params.normal;
        }
        global float4* pixel_aovs = aovs + AOV_COUNT * film_index(&frame, ITEM);
        add_to_film(pixel_aovs + AOV_ALBEDO, frame.taken, albedo, is_hit);
        add_to_film(pixel_aovs + AOV_NORMAL, frame.taken, normal, is_hit);
        add_to_film(pixel_aovs + AOV_DEPTH, frame.taken, (float3)(is_hit ? hit.t : 0, 0, 0), is_hit);
        // Only paths and lamps sampled from the light tree are noisy.
        if (!is_queue && frame.picked_lamps == 0) pixel_aovs[AOV_SQUARES] = 0;
    }
    COUNT_COMPLETION;
}
