// A work-group's queue of rays, in local memory, from which its sub-groups refill their lanes. With SORTS_RAYS it hands
// them out by direction, so that scattered rays from nearby origins visit the same nodes together.
#include "kernels/common/ray_types.h"
#include "kernels/traversal/item_rays.h"
#include "kernels/traversal/subgroup.h"

#if REFILLS

#define DIRECTION_BINS 64

// The rays' indices follow it in sorted order, in 16 bits each.
typedef struct {
    int next;
    int scratch;
    uint counts[DIRECTION_BINS];
    uint starts[DIRECTION_BINS];
} RayQueue;

typedef char queue_fits[sizeof(RayQueue) <= WARP_LANES * (4 * QUEUE_WORDS - 2 * RAYS_PER_ITEM) ? 1 : -1];

// The direction's cell in an octahedral map of 8x8, in Morton order.
INLINE uint direction_bin(float3 d) {
    float2 point = (float2)(d.x, d.z) * reciprocal(fabs(d.x) + fabs(d.y) + fabs(d.z));
    if (d.y < 0) point = copysign(1 - fabs(point.yx), point);
    uint2 cell = (uint2)(7.99f * saturate(0.5f * point.x + 0.5f), 7.99f * saturate(0.5f * point.y + 0.5f));
    cell = (cell & 1) | (cell & 2) << 1 | (cell & 4) << 2;
    return cell.x | cell.y << 1;
}

// The whole work-group calls this, with at most RAYS_PER_ITEM rays for each work-item. It is a counting sort.
INLINE void open_queue(local RayQueue* queue, global const RayRecord* rays, uint count) {
    const uint item = get_local_id(0);
    if (item == 0) queue->next = 0;
#if SORTS_RAYS
    const uint items = get_local_size(0);
    for (uint bin = item; bin < DIRECTION_BINS; bin += items) queue->counts[bin] = 0;
    uint bins[RAYS_PER_ITEM];
    uint ranks[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) bins[i] = item + i * items < count ? direction_bin(rays[item + i * items].direction.xyz) : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_RAY (i) ranks[i] = item + i * items < count ? atomic_inc(queue->counts + bins[i]) : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = item; bin < DIRECTION_BINS; bin += items) {
        uint start = 0;
        for (uint before = 0; before < bin; ++before) start += queue->counts[before];
        queue->starts[bin] = start;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_RAY (i) {
        if (item + i * items < count)
            ((local ushort*)(queue + 1))[queue->starts[bins[i]] + ranks[i]] = item + i * items;
    }
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Takes `count` places for the sub-group, and returns the first. They may lie beyond the queue's end.
INLINE uint take_from_queue(local RayQueue* queue, uint count) {
    return subgroup_min(&queue->scratch, SUBGROUP_LANE == 0 ? atomic_add(&queue->next, (int)count) : INT_MAX);
}

INLINE uint ray_in_queue(local const RayQueue* queue, uint place) {
    return SORTS_RAYS ? ((local const ushort*)(queue + 1))[place] : place;
}

#endif
