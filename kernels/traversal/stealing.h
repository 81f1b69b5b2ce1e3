// Work stealing within a sub-group: a lane whose ray has ended takes a subtree from the stack of a lane that is still
// busy, and traverses it with that lane's ray. So a long ray gets several lanes, and holds its sub-group up for less.
// Tozlu and Zhou propose this for hardware ("CoopRT: Accelerating BVH Traversal for Ray Tracing via Cooperative
// Threads", 2025).
#include "kernels/traversal/subgroup.h"
#include "kernels/traversal/traverse.h"

#if STEALS

// A sub-group's local memory. Each array has an element for each lane.
typedef struct {
    local Hit* best;  // of the lane's own ray
    local int* lanes;
    local int* shuffled;
    SubgroupScratch scratch;
} Exchange;

INLINE float shuffle_float(const Exchange* exchange, float value, uint lane) {
    return as_float(subgroup_shuffle(exchange->shuffled, as_int(value), lane));
}

INLINE float3 shuffle_float3(const Exchange* exchange, float3 value, uint lane) {
    const float x = shuffle_float(exchange, value.x, lane);
    const float y = shuffle_float(exchange, value.y, lane);
    return (float3)(x, y, shuffle_float(exchange, value.z, lane));
}

// Gives each lane the ray of `lane`, in the space that it is in.
INLINE void shuffle_ray(const Exchange* exchange, Traversal* traversal, uint lane) {
    traversal->ray.origin = shuffle_float3(exchange, traversal->ray.origin, lane);
    traversal->ray.direction = shuffle_float3(exchange, traversal->ray.direction, lane);
    traversal->ray.t_min = shuffle_float(exchange, traversal->ray.t_min, lane);
    traversal->best.t = shuffle_float(exchange, traversal->best.t, lane);
    traversal->slabs.inv_direction = shuffle_float3(exchange, traversal->slabs.inv_direction, lane);
    traversal->slabs.start = shuffle_float3(exchange, traversal->slabs.start, lane);
    traversal->shear.x = shuffle_float3(exchange, traversal->shear.x, lane);
    traversal->shear.y = shuffle_float3(exchange, traversal->shear.y, lane);
    if (SKIPS_ENDPOINTS) {
        traversal->ray.t_max = shuffle_float(exchange, traversal->ray.t_max, lane);
        traversal->ray.advance = shuffle_float(exchange, traversal->ray.advance, lane);
    }
    if (TWO_LEVEL) {
        traversal->slabs.padding = shuffle_float3(exchange, traversal->slabs.padding, lane);
        traversal->instance = subgroup_shuffle(exchange->shuffled, traversal->instance, lane);
    }
}

// Pairs idle lanes with busy ones, and moves the top entry of each victim's stack to its thief. `owner` is the lane
// whose ray a lane is working on.
INLINE void steal(const Exchange* exchange, Traversal* traversal, Stack stack, Vote idle, int* owner) {
    const bool is_idle = traversal->next == NO_REFERENCE;
    // Comparing `top` with `stack` instead would make NVIDIA's compiler turn it into a slower, 64-bit index.
    const bool has_spare = !is_idle && traversal->top[-1] != NO_REFERENCE;
    const Vote victims = subgroup_vote(exchange->scratch, has_spare);
    if (victims.count == 0) return;
    int subtree = NO_REFERENCE;
    if (has_spare && victims.rank < idle.count) {
        exchange->lanes[victims.rank] = SUBGROUP_LANE;
        subtree = pop(&traversal->top, traversal->best.t);
    }
    subgroup_barrier();
    const bool is_thief = is_idle && idle.rank < victims.count;
    const uint source = is_thief ? exchange->lanes[idle.rank] : SUBGROUP_LANE;
    subtree = subgroup_shuffle(exchange->shuffled, subtree, source);
    *owner = subgroup_shuffle(exchange->shuffled, *owner, source);
    shuffle_ray(exchange, traversal, source);
    if (is_thief) {
        traversal->next = subtree;
        traversal->top = stack;
        push(&traversal->top, NO_REFERENCE, 0);
    }
}

// Merges the hits that lanes have just found into their rays' best, and tells every lane what its ray has found. Lanes
// with one ray take turns, by a ticket.
INLINE void merge_hits(const Exchange* exchange, Traversal* traversal, int owner, bool any_hit) {
    if (!subgroup_any(exchange->scratch, traversal->best.primitive >= 0)) return;
    local int* ticket = exchange->lanes + owner;
    do {
        if (traversal->best.primitive >= 0) atomic_xchg(ticket, (int)SUBGROUP_LANE);
        subgroup_barrier();
        if (traversal->best.primitive >= 0 && *ticket == (int)SUBGROUP_LANE) {
            if (is_closer(traversal->best, exchange->best[owner])) exchange->best[owner] = traversal->best;
            traversal->best.primitive = -1;
        }
        subgroup_barrier();
    } while (subgroup_any(exchange->scratch, traversal->best.primitive >= 0));
    traversal->best.t = exchange->best[owner].t;
    if (any_hit && exchange->best[owner].primitive >= 0) traversal->next = NO_REFERENCE;
}

// All lanes of a regular sub-group call this together. The traversal's `best` is then that of the lane's own ray.
INLINE void finish_with_stealing(Traversal* traversal, const Scene* scene, const Tree* tree, Stack stack, uint ray_mask,
                                 bool any_hit) {
    Exchange exchange = {(local Hit*)SUBGROUP_MEMORY(tree)};
    exchange.lanes = (local int*)(exchange.best + SUBGROUP_SIZE);
    exchange.shuffled = exchange.lanes + SUBGROUP_SIZE;
    exchange.scratch = exchange.shuffled + SUBGROUP_SIZE;
    const uint min_thieves = SUBGROUP_SIZE / 4;
    TraversalLog visits = {0};
    Vote idle;
    while ((idle = subgroup_vote(exchange.scratch, traversal->next == NO_REFERENCE)).count < min_thieves)
        advance_traversal(traversal, scene, tree, ray_mask, any_hit, &visits);
    if (idle.count == SUBGROUP_SIZE) return;

    int owner = SUBGROUP_LANE;
    exchange.best[owner] = traversal->best;
    exchange.lanes[owner] = owner;
    traversal->best.primitive = -1;
    subgroup_barrier();
    do {
        if (idle.count >= min_thieves) steal(&exchange, traversal, stack, idle, &owner);
        advance_traversal(traversal, scene, tree, ray_mask, any_hit, &visits);
        merge_hits(&exchange, traversal, owner, any_hit);
        idle = subgroup_vote(exchange.scratch, traversal->next == NO_REFERENCE);
    } while (idle.count < SUBGROUP_SIZE);
    traversal->best = exchange.best[SUBGROUP_LANE];
    subgroup_barrier();
}

#endif
