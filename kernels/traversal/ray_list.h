// Traces a list of rays. ANY_HIT stops each at the first hit found, and STOPS says which parts it can hit. With
// COUNT_STEPS a hit's u is the number of nodes and leaves that its ray visited. Each item stands for RAYS_PER_ITEM
// rays.
#include "kernels/traversal/beam_walk.h"

INLINE void report(global Hit* hits, uint index, Hit hit, const TraversalLog* visits) {
    if (ANY_HIT) hit.u = hit.v = 0;
    if (COUNT_STEPS) hit.u = visits->steps;
    store_hit(hits, index, hit);
}

#if REFILLS
// A warp works through the rays from `next` to `end`, and lanes whose rays have ended take new ones (after Aila and
// Laine, "Understanding the Efficiency of Ray Traversal on GPUs", 2009). Work-groups must be whole warps.
INLINE void trace_with_refills(const Scene* scene, const Tree* tree, global const RayRecord* rays, global Hit* hits,
                               uint next, uint end) {
    const uint worth_a_refill = 12;
    const uint lanes_below = (1U << get_local_id(0) % 32) - 1;
    OPEN_STACK(stack, tree->stacks);
    Traversal traversal;
    traversal.next = NO_REFERENCE;
    traversal.instance = NO_INSTANCE;
    TraversalLog visits = {0};
    uint own = end;
    for (;;) {
        const uint idle = warp_lanes_where(traversal.next == NO_REFERENCE);
        if (next < end && popcount(idle) >= worth_a_refill) {
            if (traversal.next == NO_REFERENCE) {
                if (own < end) report(hits, own, hit_of(&traversal), &visits);
                own = next + popcount(idle & lanes_below);
                if (own < end) start_traversal(&traversal, tree, ray_of(rays[own]), stack);
                visits.steps = 0;
            }
            next += popcount(idle);
        } else if (idle == ~0U) {
            break;
        }
        advance_traversal(&traversal, scene, tree, STOPS, ANY_HIT, &visits);
    }
    if (own < end) report(hits, own, hit_of(&traversal), &visits);
}
#endif

// The completion counter's tally is the number of rays.
#define LIST_PARAMETERS global const RayRecord *restrict rays, global Hit *restrict hits, uint count

INLINE void trace_list(LAUNCH_PARAMETERS, const Scene* scene, const Tree* tree, LIST_PARAMETERS) {
    if (ITEM.x == 0) atomic_add(&counters[launch.counter].tally, count);
#if BEAMS
    const uint first = (ITEM.x - TEAM_LANE) * RAYS_PER_ITEM + TEAM_LANE;
    Ray own[RAYS_PER_ITEM];
    Hit found[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) {
        const uint index = first + i * TEAM_SIZE;
        own[i] = ray_of(rays[min(index, count - 1)]);
        if (index >= count) own[i].t_max = 0;
    }
    traverse_all(scene, tree, own, STOPS, ANY_HIT, found);
    const TraversalLog visits = {0};
    FOR_EACH_RAY (i)
        if (first + i * TEAM_SIZE < count) report(hits, first + i * TEAM_SIZE, found[i], &visits);
#elif REFILLS
    const uint first = ITEM.x / 32 * 32 * RAYS_PER_ITEM;
    if (INPUT_IS_WHOLE) trace_with_refills(scene, tree, rays, hits, first, min(first + 32 * RAYS_PER_ITEM, count));
#else
    if (IS_INSIDE) {
        TraversalLog visits = {0};
        const Hit hit = traverse(scene, tree, ray_of(rays[ITEM.x]), STOPS, ANY_HIT, &visits);
        report(hits, ITEM.x, hit, &visits);
    }
#endif
}
