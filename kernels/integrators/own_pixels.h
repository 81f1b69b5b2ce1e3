// The pixels of a work-item, in the kernels that give a CPU's work-item a packet. Those kernels take the size of the
// rectangle as a parameter, because they may have fewer work-items than pixels.
#include "kernels/shading/ground_plane.h"
#include "kernels/traversal/beam_types.h"
#include "kernels/traversal/item_rays.h"

// Of the work-item `item`. `i` is below RAYS_PER_ITEM. Only a CPU's work-items have several pixels.
#if RAYS_PER_ITEM > 1
#define OWN_PIXEL(i) (uint2)(item.x * PACKET_SIDE + (i) % PACKET_SIDE, item.y * PACKET_SIDE + (i) / PACKET_SIDE)
#else
#define OWN_PIXEL(i) item
#endif

INLINE bool lies_within(uint2 item, uint2 size) {
    return item.x < size.x && item.y < size.y;
}

INLINE uint index_within(uint2 item, uint2 size) {
    return item.y * size.x + item.x;
}

// A CPU makes the rays across its vector lanes, as a structure of arrays.
INLINE void make_primary_rays(const Frame* frame, uint2 item, Ray* rays) {
    float words[8][RAYS_PER_ITEM];
    ACROSS_LANES(i) {
        const Ray ray = pinhole_ray(frame, pixel_of(frame, OWN_PIXEL(i)));
        words[0][i] = ray.origin.x;
        words[1][i] = ray.origin.y;
        words[2][i] = ray.origin.z;
        words[3][i] = ray.direction.x;
        words[4][i] = ray.direction.y;
        words[5][i] = ray.direction.z;
        words[6][i] = ray.t_min;
        words[7][i] = ray.t_max;
    }
    FOR_EACH_RAY (i) {
        rays[i].origin = (float3)(words[0][i], words[1][i], words[2][i]);
        rays[i].direction = (float3)(words[3][i], words[4][i], words[5][i]);
        rays[i].t_min = words[6][i];
        rays[i].t_max = words[7][i];
        rays[i].t_min_glass = rays[i].advance = 0;
        rays[i] = clip_to_section(frame, rays[i]);
    }
}

// Prefetches the next packet's square of an array, whose rows lie too far apart for the hardware prefetcher. `own` is
// this packet's first element.
INLINE void prefetch_next_packet(global const void* own, uint element_bytes, uint width) {
    for (uint row = 0; IS_CPU_BATCH && row < PACKET_SIDE; ++row)
        prefetch_line((size_t)own + (row * width + PACKET_SIDE) * element_bytes);
}

// What the pixels see, with the ground. Those outside the rectangle get a miss.
INLINE void load_own_hits(const Frame* frame, uint2 size, uint2 item, const Ray* rays, global const Hit* hits,
                          Hit* seen) {
    prefetch_next_packet(stored_hit(hits, index_within(OWN_PIXEL(0), size)), STORED_HIT_BYTES, size.x);
    FOR_EACH_RAY (i) {
        seen[i] = lies_within(OWN_PIXEL(i), size)
                      ? with_ground(frame, rays[i], load_hit(hits, index_within(OWN_PIXEL(i), size)))
                      : miss();
    }
}
