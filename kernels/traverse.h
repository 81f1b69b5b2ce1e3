// The one walk through the tree. The frame, the probe and `gnomon trace` all use it.
#include "kernels/leaf.h"
#include "kernels/node.h"

typedef struct {
    global const uint4* nodes;
    global const Leaf* leaves;
    local Entry* stacks;
} Tree;

#define TREE_PARAMETERS global const uint4 *restrict nodes, global const Leaf *restrict leaves, local Entry *stacks
#define OPEN_TREE const Tree tree = {nodes, leaves, stacks}

// What a walk leaves behind: how many nodes and leaves it visited and, if there is room, which.
typedef struct {
    uint steps;
    uint room;
    global int* references;
} Trail;

INLINE void leave_mark(Trail* trail, int reference) {
    if (trail->steps < trail->room) trail->references[trail->steps] = reference;
    ++trail->steps;
}

// A ray on its way. It has ended when `next` is NO_REFERENCE.
typedef struct {
    Ray ray;
    Slabs slabs;
    Shear shear;
    Hit best;
    int next;
    Stack top;
} Walk;

INLINE void start_walk(Walk* walk, Ray ray, Stack stack) {
    walk->ray = ray;
    walk->slabs = slabs_of(ray);
    walk->shear = shear_of(ray.direction);
    walk->best = make_hit(ray.t_max, 0, 0, -1);
    // A ray that is not finite, or has no direction, would meet every box.
    const float3 start = walk->slabs.start;
    const bool is_finite =
        fabs(start.x) + fabs(start.y) + fabs(start.z) + dot3(ray.direction, ray.direction) < INFINITY;
    walk->next = ray.t_max > ray.t_min && is_finite ? 0 : NO_REFERENCE;
    walk->top = stack;
    push(&walk->top, NO_REFERENCE, 0);
}

// Two nodes, and then a leaf if one has been reached. A GPU's lanes take turns at the two kinds of step: a leaf after
// every node would be tested by too few of them, and waiting until all have one would leave too many idle.
INLINE void walk_on(Walk* walk, const Scene* scene, const Tree* tree, uint stops, bool any_hit, Trail* trail) {
#if NODE_WIDTH == 8
    while (walk->next >= 0) {
#else
#pragma unroll
    for (int i = 0; i < 2; ++i) {
        if (walk->next < 0) continue;
#endif
        leave_mark(trail, walk->next);
        global const Node* node = (global const Node*)(tree->nodes + (uint)walk->next);
        walk->next = descend(node, walk->slabs, walk->ray.t_min, walk->best.t, any_hit, &walk->top);
    }
    if (walk->next >= 0 || walk->next == NO_REFERENCE) return;
    leave_mark(trail, walk->next);
    const bool found = visit_leaf(scene, tree->leaves + (uint)~walk->next, walk->ray, walk->shear, stops, &walk->best);
    walk->next = found && any_hit ? NO_REFERENCE : pop(&walk->top, walk->best.t);
}

INLINE Hit hit_of(const Walk* walk) {
    return walk->best.primitive < 0 ? miss() : walk->best;
}

// The nearest hit that counts or, with `any_hit`, the first that is found.
INLINE Hit traverse_on(Stack stack, const Scene* scene, const Tree* tree, Ray ray, uint stops, bool any_hit,
                       Trail* trail) {
    Walk walk;
    start_walk(&walk, ray, stack);
    while (walk.next != NO_REFERENCE) walk_on(&walk, scene, tree, stops, any_hit, trail);
    return hit_of(&walk);
}

// The same on a stack of its own.
INLINE Hit traverse(const Scene* scene, const Tree* tree, Ray ray, uint stops, bool any_hit, Trail* trail) {
    OPEN_STACK(stack, tree->stacks);
    return traverse_on(stack, scene, tree, ray, stops, any_hit, trail);
}
