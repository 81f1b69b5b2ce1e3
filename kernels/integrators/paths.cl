// The small stages of path tracing, around scatter_paths.cl and path_rays.cl. `gathered` holds each pixel's light so
// far, and in w whether its first ray hit something.
#include "kernels/common/launch.h"
#include "kernels/common/path_types.h"
#include "kernels/film/film.h"
#include "kernels/shading/camera.h"

kernel void start_paths(LAUNCH_PARAMETERS, Frame frame, global RayRecord* restrict rays, global Path* restrict paths) {
    if (HAS_WORK) {
        const uint place = place_in_queue(ITEM, launch.extent);
        const Path path = {(float4)(1), (uint4)(0, 0, 0, ITEM_INDEX)};
        rays[place] = record_of(lens_ray(&frame, pixel_of(&frame, ITEM)));
        paths[place] = path;
    }
    COUNT_COMPLETION;
}

// The bits of a pending light's w number its pixel.
kernel void gather_light(LAUNCH_PARAMETERS, global const Hit* restrict blockers, global const float4* restrict pending,
                         global float4* restrict gathered) {
    if (HAS_WORK && load_hit(blockers, ITEM.x).primitive < 0) {
        const float4 light = pending[ITEM.x];
        gathered[as_uint(light.w)] += with_w(light.xyz, 0);
    }
    COUNT_COMPLETION;
}

// The caps keep a sum of any number of samples finite.
kernel void finish_paths(LAUNCH_PARAMETERS, Frame frame, global const float4* restrict gathered,
                         global float4* restrict film, uint has_aovs, global float4* restrict aovs) {
    if (HAS_WORK) {
        const float4 sample = gathered[ITEM_INDEX];
        const float3 light = fmin(sample.xyz, 1e30f);
        const uint index = film_index(&frame, ITEM);
        add_to_film(film + index, frame.taken, light, sample.w > 0);
        if (has_aovs)
            add_to_film(aovs + AOV_COUNT * index + AOV_SQUARES, frame.taken, fmin(light * light, 1e30f), false);
    }
    COUNT_COMPLETION;
}
