// Finds the hits of a work-item's RAYS_PER_ITEM rays. With BEAMS they traverse the BVH together as one beam (frustum
// traversal) for as long as that pays. `traverse_as_beam` returns whether its hits are final. If they are not, single
// rays restart at the root with the hits that it has found. With STEALS the single rays of a sub-group help each other.
#include "kernels/traversal/packet_traversal.h"
#include "kernels/traversal/stealing.h"
#include "kernels/traversal/subgroup_traversal.h"

INLINE void start_hits(const Ray* rays, Hit* best) {
    const Hit none = miss();
    FOR_EACH_RAY (i) {
        best[i] = none;
        best[i].t = rays[i].t_max;
    }
}

#if !IS_CPU_BATCH
// Traces one ray from the root. `best` is what it has found so far.
INLINE Hit traverse_alone(const Scene* scene, const Tree* tree, Stack stack, Ray ray, uint ray_mask, bool any_hit,
                          Hit best) {
    if (any_hit && best.primitive >= 0) return best;
    Traversal traversal;
    TraversalLog visits = {0};
    start_traversal(&traversal, tree, ray, stack);
    if (best.primitive >= 0) traversal.best = best;
#if STEALS
    if (is_regular_subgroup()) {
        finish_with_stealing(&traversal, scene, tree, stack, ray_mask, any_hit);
    } else
#endif
        finish_traversal(&traversal, scene, tree, ray_mask, any_hit, &visits);
    return traversal.best;
}
#endif

// All lanes of a sub-group call this together. Lanes without a ray pass one that has no length.
INLINE void traverse_all(const Scene* scene, const Tree* tree, const Ray* rays, uint ray_mask, bool any_hit,
                         Hit* hits) {
    start_hits(rays, hits);
#if BEAMS
    const bool is_done = traverse_as_beam(scene, tree, rays, ray_mask, any_hit, hits);
#else
    const bool is_done = false;
#endif
#if IS_CPU_BATCH
    if (!is_done) traverse_interleaved(scene, tree, rays, ray_mask, any_hit, hits);
#else
    OPEN_STACK(stack, tree->stacks);
    FOR_EACH_RAY (i) {
        if (!is_done) hits[i] = traverse_alone(scene, tree, stack, rays[i], ray_mask, any_hit, hits[i]);
    }
#endif
    // `hit_or_miss` would make this a loop without a branch, which Mesa may miscompile; see item_rays.h.
    FOR_EACH_RAY (i) {
        if (hits[i].primitive < 0) hits[i] = miss();
    }
}
