// Adds the albedo, normal and depth of what each pixel sees to the film's guides. All are 0 where it sees nothing.
#include "kernels/film.h"
#include "kernels/launch.h"
#include "kernels/material.h"
#include "kernels/sight.h"

// The hits lie row after row, or else as the first queue of paths has them.
kernel void note_guides(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, global const Hit* restrict hits,
                        uint is_queue, global float4* restrict guides) {
    if (HAS_WORK) {
        OPEN_SCENE;
        const Ray ray = lens_ray(&frame, pixel_of(&frame, ITEM));
        const Hit hit =
            with_ground(&frame, ray, load_hit(hits, is_queue ? place_in_queue(ITEM, launch.extent) : ITEM_INDEX));
        const bool is_hit = hit.primitive >= 0;
        float3 albedo = 0;
        float3 normal = 0;
        if (is_hit) {
            const Surface surface = surface_seen(&scene, &frame, ray, hit);
            const Finish finish = finish_at(&scene, &frame.environment, &surface, hit.primitive,
                                            footprint_of(&frame, ray, hit, &surface));
            albedo = largest(finish.color) > 0 ? finish.color : fmin(finish.emission, 1.0f);
            normal = finish.normal;
        }
        global float4* own = guides + GUIDES * film_index(&frame, ITEM);
        add_to_film(own + GUIDE_ALBEDO, frame.taken, albedo, is_hit);
        add_to_film(own + GUIDE_NORMAL, frame.taken, normal, is_hit);
        add_to_film(own + GUIDE_DEPTH, frame.taken, (float3)(is_hit ? hit.t : 0, 0, 0), is_hit);
        // Only paths are noisy.
        if (!is_queue) own[GUIDE_SQUARES] = 0;
    }
    SIGN_RECEIPT;
}
