// The small stages of the wavefront path tracer, around scatter_paths.cl and path_rays.cl. `gathered` holds each
// pixel's radiance so far, and in w whether its first ray hit something. A queue may hold several samples of the
// picture, one after another: `first` is where this one starts.
#include "kernels/common/launch.h"
#include "kernels/common/path_types.h"
#include "kernels/film/film.h"
#include "kernels/shading/camera.h"

kernel void start_paths(LAUNCH_PARAMETERS, Frame frame, uint first, global RayRecord* restrict rays,
                        global Path* restrict paths) {
    if (HAS_WORK) {
        const uint slot = first + queue_index(ITEM, launch.extent);
        const Path path = {(float4)(1), (uint4)(0, 0, 0, first + ITEM_INDEX)};
        rays[slot] = record_of(lens_ray(&frame, pixel_of(&frame, ITEM)));
        paths[slot] = path;
    }
    COUNT_COMPLETION;
}

// Adds the light of each unblocked shadow ray to its pixel, whose index is in the bits of the pending light's w.
kernel void gather_light(LAUNCH_PARAMETERS, global const Hit* restrict blockers, global const float4* restrict pending,
                         global float4* restrict gathered) {
    if (HAS_WORK && load_hit(blockers, ITEM.x).primitive < 0) {
        const float4 light = pending[ITEM.x];
        gathered[as_uint(light.w)] += with_w(light.xyz, 0);
    }
    COUNT_COMPLETION;
}

kernel void finish_paths(LAUNCH_PARAMETERS, Frame frame, uint first, global const float4* restrict gathered,
                         FILM_PARAMETERS) {
    if (HAS_WORK) {
        const float4 sample = gathered[first + ITEM_INDEX];
        add_light(&frame, ITEM, sample.xyz, sample.w > 0, film, sums_squares, aovs);
    }
    COUNT_COMPLETION;
}
