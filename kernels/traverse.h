// The one walk through the tree. The frame, the probe and `gnomon trace` all use it.
#include "kernels/launch.h"
#include "kernels/leaf.h"

typedef struct {
    global const Node* nodes;
    global const Leaf* leaves;
    local int* stacks;
} Tree;

#define TREE_PARAMETERS global const Node *restrict nodes, global const Leaf *restrict leaves, local int *stacks
#define OPEN_TREE const Tree tree = {nodes, leaves, stacks}

// The host sizes either stack from the tree's depth, so neither can overflow. Neighbouring items have neighbouring
// entries of the local one, which keeps them in different banks.
#if LOCAL_STACK
#define OPEN_STACK(tree) local int* const stack = (tree)->stacks + index_in_group()
#define STACK_STEP items_in_group()
#else
#define OPEN_STACK(tree) int stack[STACK_ENTRIES]
#define STACK_STEP 1
#endif

// A ray as box tests want it: it crosses the plane x = p at p * per_step.x + start.x.
typedef struct {
    float3 per_step;
    float3 start;
} Slabs;

INLINE Slabs slabs_of(Ray ray) {
    // A direction of 0 or -0 becomes one far too small to matter, which keeps every distance finite.
    const float3 size = fabs(ray.direction);
    const float3 per_step = 1 / copysign(fmax(size, largest(size) * 0x1p-60f), ray.direction);
    const Slabs slabs = {per_step, -ray.origin * per_step};
    return slabs;
}

// The distance at which the ray enters a box, as its bits. Distances that are not negative order like their bits, and
// integer minima are the faster ones. A ray that misses the box sets `hit` to false.
INLINE int enter_box(Slabs slabs, float3 center, float3 extent, float t_min, float t_max, bool* hit) {
    const float3 middle = fma(center, slabs.per_step, slabs.start);
    const int3 near = as_int3(fma(-extent, fabs(slabs.per_step), middle));
    const int3 far = as_int3(fma(extent, fabs(slabs.per_step), middle));
    const int entry = max(max(max(near.x, near.y), near.z), as_int(t_min));
    const int exit = min(min(min(far.x, far.y), far.z), as_int(t_max));
    *hit = as_float(entry) <= as_float(exit) * BOX_SLACK;
    return entry;
}

// What a walk leaves behind: how many nodes and leaves it visited and, if there is room, which.
typedef struct {
    uint steps;
    uint room;
    global int* references;
} Trail;

// The nearest hit that counts or, with `any_hit`, the first that is found.
INLINE Hit traverse(const Scene* scene, const Tree* tree, Ray ray, uint stops, bool any_hit, Trail* trail) {
    const Slabs slabs = slabs_of(ray);
    const Shear shear = shear_of(ray.direction);
    Hit best = make_hit(ray.t_max, 0, 0, -1);
    OPEN_STACK(tree);
    stack[0] = NO_REFERENCE;
    uint top = STACK_STEP;
    int reference = ray.t_max > ray.t_min ? 0 : NO_REFERENCE;
    while (reference != NO_REFERENCE) {
        if (trail->steps < trail->room) trail->references[trail->steps] = reference;
        ++trail->steps;
        if (reference >= 0) {
            global const Node* node = tree->nodes + reference;
            const float4 first = node->first;
            const float4 second = node->second;
            const uint3 extents = node->extents.xyz;
            bool hits_first;
            bool hits_second;
            const int to_first = enter_box(slabs, first.xyz, as_float3(extents), ray.t_min, best.t, &hits_first);
            const int to_second =
                enter_box(slabs, second.xyz, as_float3(extents << 16), ray.t_min, best.t, &hits_second);
            const bool takes_second = hits_second && (!hits_first || to_second < to_first);
            reference = as_int(takes_second ? second.w : first.w);
            if (hits_first && hits_second) {
                stack[top] = as_int(takes_second ? first.w : second.w);
                top += STACK_STEP;
            }
            if (hits_first || hits_second) continue;
        } else if (visit_leaf(scene, tree->leaves + ~reference, ray, shear, stops, &best) && any_hit) {
            break;
        }
        top -= STACK_STEP;
        reference = stack[top];
    }
    if (best.primitive < 0) best.t = INFINITY;
    return best;
}
