// The pixels of a work-item in the kernels that may walk as beams. They get the size of the rectangle, as their items
// may be fewer.
#include "kernels/traversal/beam_traversal.h"

// From 0 to RAYS_PER_ITEM. Only a CPU's items have several.
#if RAYS_PER_ITEM > 1
#define OWN_PIXEL(i) (ITEM * PACKET_SIDE + (uint2)((i) % PACKET_SIDE, (i) / PACKET_SIDE))
#else
#define OWN_PIXEL(i) ITEM
#endif

INLINE bool lies_within(uint2 item, uint2 size) {
    return item.x < size.x && item.y < size.y;
}

INLINE uint index_within(uint2 item, uint2 size) {
    return item.y * size.x + item.x;
}
