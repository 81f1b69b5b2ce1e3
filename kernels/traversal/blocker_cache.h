// A work-group's cache of the leaves that have lately blocked shadow rays, one for each light and lane. A ray tests the
// leaf that its neighbour found before it starts at the root (after Haines and Greenberg, "The Light Buffer", 1986).
// Whether the ray is blocked does not depend on what the cache holds.
#include "kernels/traversal/beam_traversal.h"

#define CACHED_LIGHTS 32

// A leaf's reference, or 0 for none. Instances' leaves are not cached, since a ray would have to enter the instance.
typedef struct {
    int leaves[CACHED_LIGHTS * WARP_LANES];
} BlockerCache;

// The whole work-group calls this, before a barrier.
INLINE void clear_blockers(local BlockerCache* cache) {
    for (uint i = index_in_group(); i < CACHED_LIGHTS * WARP_LANES; i += items_in_group()) cache->leaves[i] = 0;
}

// Where a work-item starts among `count` lights. Each run of lanes starts at another, so that it mostly finds the cache
// filled by the run beside it. A beam's lanes must be in one run.
INLINE uint first_light_of_item(uint count) {
    const uint run = HAS_SUBGROUPS ? MAX_SUBGROUP_LANES : WARP_LANES;
    return index_in_group() / run * run * count / items_in_group();
}

// All lanes call this together, as for `traverse_all`. `light` is below CACHED_LIGHTS.
INLINE bool is_ray_blocked(const Scene* scene, const Tree* tree, local BlockerCache* cache, uint light, Ray* ray) {
    local int* slot = cache->leaves + light * WARP_LANES + index_in_group() % WARP_LANES;
    const int cached = has_length(*ray) ? atomic_or(slot, 0) : 0;
    Hit hit = make_hit(ray->t_max, 0, 0, -1);
    const bool is_blocked = cached != 0 && intersect_leaf(scene, leaf_at(tree, cached), NO_INSTANCE, *ray,
                                                          shear_of(ray->direction), PART_STOPS_LIGHT, &hit);
    if (is_blocked) ray->t_max = 0;
    const bool is_traced = has_length(*ray);
    traverse_all(scene, tree, ray, PART_STOPS_LIGHT, true, &hit);
    if (is_traced) atomic_xchg(slot, hit.primitive >= 0 && !is_instanced(hit.instance) ? as_int(hit.v) : 0);
    return is_blocked || hit.primitive >= 0;
}
