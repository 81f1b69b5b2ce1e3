// Traces a list of rays. ANY_HIT ends each at the first hit found, instead of the closest hit. STOPS is the ray mask,
// which says which parts a ray can hit. With COUNT_STEPS a ray's result is not its hit but the number of nodes and
// leaves that it visited. Each work-item stands for RAYS_PER_ITEM rays.
#include "kernels/traversal/beam_traversal.h"

#if COUNT_STEPS
typedef uint RayResult;
#else
typedef Hit RayResult;
#endif

INLINE void write_result(global RayResult* results, uint index, Hit hit, const TraversalLog* visits) {
#if COUNT_STEPS
    results[index] = visits->steps;
#else
    if (SKIPS_ENDPOINTS ? 0 : ANY_HIT) hit.u = hit.v = 0;
    store_hit(results, index, hit);
#endif
}

#if REFILLS
// Dynamic ray fetch: a warp works through the rays from `next` to `end`, and lanes whose rays have ended take new ones
// (after Aila and Laine, "Understanding the Efficiency of Ray Traversal on GPUs", 2009). Work-groups must be whole
// warps. Refilling gains up to a quarter among tangled triangles, and loses up to 30% on coherent rays, so the host
// chooses it by the tree's SAH cost. Prefetching rays or leaves is 5% slower, and streaming loads gain nothing.
INLINE void trace_with_refills(const Scene* scene, const Tree* tree, global const RayRecord* rays,
                               global RayResult* results, uint next, uint end) {
    const uint min_idle_lanes = 12;
    const uint lanes_below = (1U << get_local_id(0) % 32) - 1;
    OPEN_STACK(stack, tree->stacks);
    Traversal traversal;
    traversal.next = NO_REFERENCE;
    traversal.instance = NO_INSTANCE;
    TraversalLog visits = {0};
    uint ray_index = end;
    for (;;) {
        const uint idle = warp_ballot(traversal.next == NO_REFERENCE);
        if (next < end && popcount(idle) >= min_idle_lanes) {
            if (traversal.next == NO_REFERENCE) {
                if (ray_index < end) write_result(results, ray_index, hit_of(&traversal), &visits);
                ray_index = next + popcount(idle & lanes_below);
                if (ray_index < end) start_traversal(&traversal, tree, ray_of(rays[ray_index]), stack);
                visits.steps = 0;
            }
            next += popcount(idle);
        } else if (idle == ~0U) {
            break;
        }
        advance_traversal(&traversal, scene, tree, STOPS, ANY_HIT, &visits);
    }
    if (ray_index < end) write_result(results, ray_index, hit_of(&traversal), &visits);
}
#endif

// The completion counter's tally is the number of rays.
#define LIST_PARAMETERS global const RayRecord *restrict rays, global RayResult *restrict results, uint count

INLINE void trace_list(LAUNCH_PARAMETERS, const Scene* scene, const Tree* tree, LIST_PARAMETERS) {
    if (ITEM.x == 0) atomic_add(&counters[launch.counter].tally, count);
#if BEAMS
    const uint first = (ITEM.x - SUBGROUP_LANE) * RAYS_PER_ITEM + SUBGROUP_LANE;
    Ray item_rays[RAYS_PER_ITEM];
    Hit found[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) {
        const uint index = first + i * SUBGROUP_SIZE;
        item_rays[i] = ray_of(rays[min(index, count - 1)]);
        if (index >= count) item_rays[i].t_max = 0;
    }
    traverse_all(scene, tree, item_rays, STOPS, ANY_HIT, found);
    const TraversalLog visits = {0};
    FOR_EACH_RAY (i)
        if (first + i * SUBGROUP_SIZE < count) write_result(results, first + i * SUBGROUP_SIZE, found[i], &visits);
#elif REFILLS
    const uint first = ITEM.x / 32 * 32 * RAYS_PER_ITEM;
    if (INPUT_IS_COMPLETE)
        trace_with_refills(scene, tree, rays, results, first, min(first + 32 * RAYS_PER_ITEM, count));
#else
    if (IS_INSIDE) {
        TraversalLog visits = {0};
        const Hit hit = traverse(scene, tree, ray_of(rays[ITEM.x]), STOPS, ANY_HIT, &visits);
        write_result(results, ITEM.x, hit, &visits);
    }
#endif
}
