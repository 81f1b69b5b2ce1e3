// The pixels of a work-item, in the kernels that give a CPU's work-item a packet. Those kernels take the size of the
// rectangle as a parameter, because they may have fewer work-items than pixels.
#include "kernels/common/math.h"
#include "kernels/traversal/beam_types.h"
#include "kernels/traversal/item_rays.h"

// Of the work-item `item`. `i` is below RAYS_PER_ITEM. Only a CPU's work-items have several pixels.
#if RAYS_PER_ITEM > 1
#define OWN_PIXEL(i) (item * PACKET_SIDE + (uint2)((i) % PACKET_SIDE, (i) / PACKET_SIDE))
#else
#define OWN_PIXEL(i) item
#endif

INLINE bool lies_within(uint2 item, uint2 size) {
    return item.x < size.x && item.y < size.y;
}

INLINE uint index_within(uint2 item, uint2 size) {
    return item.y * size.x + item.x;
}

// Prefetches the next packet's square of an array, whose rows lie too far apart for the hardware prefetcher. `own` is
// this packet's first element.
INLINE void prefetch_next_packet(global const void* own, uint element_bytes, uint width) {
    for (uint row = 0; IS_CPU_BATCH && row < PACKET_SIDE; ++row)
        prefetch_line((size_t)own + (row * width + PACKET_SIDE) * element_bytes);
}
