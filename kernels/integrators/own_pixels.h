// The pixels of a work-item, in the kernels that may traverse as beams. Those kernels take the size of the rectangle as
// a parameter, because they may have fewer work-items than pixels.
#include "kernels/traversal/beam_traversal.h"

// `i` is below RAYS_PER_ITEM. Only a CPU's work-items have several pixels.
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
