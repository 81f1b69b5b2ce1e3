// Traces a list of rays. ANY_HIT ends each at the first hit found, instead of the closest hit. STOPS is the ray mask,
// which says which parts a ray can hit. With COUNT_STEPS a ray's result is not its hit but the number of nodes and
// leaves that it visited. Each work-item stands for RAYS_PER_ITEM rays.
#include "kernels/traversal/beam_traversal.h"
#include "kernels/traversal/ray_queue.h"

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
// Dynamic ray fetch: a work-group works through its `count` rays from `first` on, and lanes whose rays have ended take
// new ones (after Aila and Laine, "Understanding the Efficiency of Ray Traversal on GPUs", 2009). Prefetching rays or
// leaves is 5% slower, and streaming loads gain nothing.
INLINE void trace_with_refills(const Scene* scene, const Tree* tree, global const RayRecord* rays,
                               global RayResult* results, uint first, uint count) {
    const uint min_idle_lanes = SUBGROUP_SIZE * (TWO_LEVEL ? 3 : SORTS_RAYS ? 8 : 6) / 16;
    local RayQueue* queue = (local RayQueue*)tree->stacks;
    open_queue(queue, rays + first, count);
    OPEN_STACK(stack, tree->stacks + QUEUE_WORDS * items_in_group());
    Traversal traversal;
    traversal.next = NO_REFERENCE;
    traversal.instance = NO_INSTANCE;
    TraversalLog visits = {0};
    uint own = count;
    for (bool has_more = true;;) {
        const Vote idle = subgroup_vote(&queue->scratch, traversal.next == NO_REFERENCE);
        if (has_more && idle.count >= min_idle_lanes) {
            const uint place = take_from_queue(queue, idle.count);
            has_more = place + idle.count < count;
            if (traversal.next == NO_REFERENCE) {
                if (own < count) write_result(results, first + own, hit_or_miss(traversal.best), &visits);
                own = place + idle.rank < count ? ray_in_queue(queue, place + idle.rank) : count;
                if (own < count) start_traversal(&traversal, tree, ray_of(rays[first + own]), stack);
                visits.steps = 0;
            }
        } else if (idle.count == SUBGROUP_SIZE) {
            break;
        }
        advance_traversal(&traversal, scene, tree, STOPS, ANY_HIT, &visits);
    }
    if (own < count) write_result(results, first + own, hit_or_miss(traversal.best), &visits);
}
#endif

// When a GPU's beam with several rays a lane falls back to single-ray traversal, each ray is reloaded from the list.
// Keeping the rays live through the fallback would raise the whole kernel's register pressure.
#define RELOADS_RAYS (BEAMS && !IS_CPU_BATCH && RAYS_PER_ITEM > 1)

#if BEAMS || STEALS || IS_CPU_BATCH
// Traces the work-item's rays, which lie `stride` apart from `first` on.
ITEM_FUNCTION void trace_together(Scene scene, Tree tree, global const RayRecord* rays, global RayResult* results,
                                  uint count, uint first, uint stride) {
    Ray item_rays[RAYS_PER_ITEM];
    Hit found[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) {
        const uint index = first + i * stride;
        item_rays[i] = ray_of(rays[min(index, count - 1)]);
        if (index >= count) item_rays[i].t_max = 0;
    }
#if RELOADS_RAYS
    start_hits(item_rays, found);
    const bool is_done = traverse_as_beam(&scene, &tree, item_rays, STOPS, ANY_HIT, found);
#else
    traverse_all(&scene, &tree, item_rays, STOPS, ANY_HIT, found);
#endif
    const TraversalLog visits = {0};
    FOR_EACH_RAY (i)
        if (first + i * stride < count) write_result(results, first + i * stride, hit_or_miss(found[i]), &visits);
#if RELOADS_RAYS
    OPEN_STACK(stack, tree.stacks);
#pragma unroll 1
    for (uint index = first; !is_done && index < min(first + RAYS_PER_ITEM * stride, count); index += stride) {
        const Hit best = load_hit(results, index);
        const Hit hit = traverse_alone(&scene, &tree, stack, ray_of(rays[index]), STOPS, ANY_HIT, best);
        write_result(results, index, hit_or_miss(hit), &visits);
    }
#endif
}
#else
ITEM_FUNCTION void trace_alone(Scene scene, Tree tree, global const RayRecord* rays, global RayResult* results,
                               uint index) {
    TraversalLog visits = {0};
    const Hit hit = traverse(&scene, &tree, ray_of(rays[index]), STOPS, ANY_HIT, &visits);
    write_result(results, index, hit, &visits);
}
#endif

#define GROUP_START (ITEM.x - (uint)get_local_id(0))

// The completion counter's tally is the number of rays.
#define LIST_PARAMETERS global const RayRecord *restrict rays, global RayResult *restrict results, uint count

INLINE void trace_list(LAUNCH_PARAMETERS, const Scene* scene, const Tree* tree, LIST_PARAMETERS) {
    if (ITEM.x == 0) atomic_add(&counters[launch.counter].tally, count);
#if BEAMS || STEALS || IS_CPU_BATCH
    // A sub-group divides a run of the list among its lanes.
    const uint stride = IS_CPU_BATCH ? 1 : SUBGROUP_SIZE;
    const uint first =
        IS_CPU_BATCH ? ITEM.x * RAYS_PER_ITEM : (GROUP_START + SUBGROUP_START) * RAYS_PER_ITEM + SUBGROUP_LANE;
    if (CALLS_ITEM_FUNCTION) trace_together(*scene, *tree, rays, results, count, first, stride);
#elif REFILLS
    const uint first = GROUP_START * RAYS_PER_ITEM;
    const uint own_count = INPUT_IS_COMPLETE ? min(sub_sat(count, first), items_in_group() * RAYS_PER_ITEM) : 0;
    trace_with_refills(scene, tree, rays, results, first, own_count);
#else
    if (IS_INSIDE) trace_alone(*scene, *tree, rays, results, ITEM.x);
#endif
}
