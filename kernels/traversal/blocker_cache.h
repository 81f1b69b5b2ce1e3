// A work-group's cache of the leaves that have lately blocked shadow rays, one for each light and lane. A ray tests the
// leaf that its neighbour found before it starts at the root (after Haines and Greenberg, "The Light Buffer", 1986).
// Whether the ray is blocked does not depend on what the cache holds.
#include "kernels/traversal/beam_types.h"
#include "kernels/traversal/traverse.h"

#define CACHED_LIGHTS 32

// A leaf's reference, or 0 for none. Instances' leaves are not cached, since a ray would have to enter the instance.
typedef struct {
    int leaves[CACHED_LIGHTS * WARP_LANES];
} BlockerCache;

// The whole work-group calls this, before a barrier.
INLINE void clear_blockers(local BlockerCache* cache) {
    for (uint i = index_in_group(); i < CACHED_LIGHTS * WARP_LANES; i += items_in_group()) cache->leaves[i] = 0;
}

// Where a work-item starts among `count` lights. Each run of WARP_LANES items starts at another, so that it mostly
// finds the cache filled by the run beside it.
INLINE uint first_light_of_item(uint count) {
    return index_in_group() / WARP_LANES * WARP_LANES * count / items_in_group();
}

// `light` is below CACHED_LIGHTS.
INLINE Hit find_blocker(const Scene* scene, const Tree* tree, local BlockerCache* cache, uint light, Ray ray) {
    OPEN_STACK(stack, tree->stacks);
    Traversal traversal;
    start_traversal(&traversal, tree, ray, stack);
    if (traversal.next == NO_REFERENCE) return miss();
    local int* slot = cache->leaves + light * WARP_LANES + index_in_group() % WARP_LANES;
    const int cached = atomic_or(slot, 0);
    if (cached != 0 && intersect_leaf(scene, leaf_at(tree, cached), NO_INSTANCE, ray, traversal.shear, PART_STOPS_LIGHT,
                                      &traversal.best))
        return traversal.best;
    TraversalLog visits = {0};
    finish_traversal(&traversal, scene, tree, PART_STOPS_LIGHT, true, &visits);
    atomic_xchg(slot,
                traversal.best.primitive >= 0 && !is_instanced(traversal.best.instance) ? traversal.last_leaf : 0);
    return hit_or_miss(traversal.best);
}
