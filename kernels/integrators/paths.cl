// The small stages of the wavefront path tracer, around scatter_paths.cl and path_rays.cl. `gathered` holds each
// path's radiance so far, and in w whether its first ray hit something.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"
#include "kernels/integrators/path_order.h"
#include "kernels/shading/camera.h"

// Neighbouring work-items write neighbouring rays, whichever pixels those belong to.
kernel void start_paths(LAUNCH_PARAMETERS, Frame frame, uint samples, global RayRecord* restrict rays) {
    if (HAS_WORK) {
        Frame own = frame;
        for (uint i = 0; i < samples; ++i) {
            const uint path = i * launch.extent.x * launch.extent.y + ITEM_INDEX;
            const uint3 place = place_of_path(path, launch.extent, samples);
            own.sample = frame.sample + place.z;
            rays[path] = record_of(lens_ray(&own, pixel_of(&own, place.xy)));
        }
    }
    COUNT_COMPLETION;
}

// Adds the light of each unblocked shadow ray to its path, whose index is in the bits of the pending light's w.
kernel void gather_light(LAUNCH_PARAMETERS, global const Hit* restrict blockers, global const float4* restrict pending,
                         global float4* restrict gathered) {
    if (HAS_WORK && load_hit(blockers, ITEM.x).primitive < 0) {
        const float4 light = pending[ITEM.x];
        gathered[as_uint(light.w)] += with_w(light.xyz, 0);
    }
    COUNT_COMPLETION;
}

kernel void finish_paths(LAUNCH_PARAMETERS, Frame frame, uint samples, global const float4* restrict gathered,
                         FILM_PARAMETERS) {
    if (HAS_WORK) {
        Frame own = frame;
        for (uint i = 0; i < samples; ++i, advance_sample(&own)) {
            const float4 sample = gathered[first_path_of(ITEM, launch.extent, samples) + i];
            add_light(&own, ITEM, sample.xyz, sample.w > 0, film, sums_squares, aovs);
        }
    }
    COUNT_COMPLETION;
}
