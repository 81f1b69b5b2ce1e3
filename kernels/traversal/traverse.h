// The one traversal of the tree. The frame, the probe and `gnomon trace` all use it.
#include "kernels/traversal/leaf.h"
#include "kernels/traversal/node.h"

typedef struct {
    global const uint4* nodes;
    global const Leaf* leaves;
    local Entry* stacks;
} Tree;

#define TREE_PARAMETERS global const uint4 *restrict nodes, global const Leaf *restrict leaves, local Entry *stacks
#define OPEN_TREE const Tree tree = {nodes, leaves, stacks}

// What a traversal leaves behind: how many nodes and leaves it visited and, if there is room, which.
typedef struct {
    uint steps;
    uint room;
    global int* references;
} TraversalLog;

INLINE void log_visit(TraversalLog* visits, int reference) {
    if (visits->steps < visits->room) visits->references[visits->steps] = reference;
    ++visits->steps;
}

// A ray on its way. It has ended when `next` is NO_REFERENCE.
typedef struct {
    Ray ray;
    Slabs slabs;
    Shear shear;
    Hit best;
    int next;
    Stack top;
} Traversal;

INLINE void start_traversal(Traversal* traversal, Ray ray, Stack stack) {
    traversal->ray = ray;
    traversal->slabs = slabs_of(ray);
    traversal->shear = shear_of(ray.direction);
    traversal->best = make_hit(ray.t_max, 0, 0, -1);
    // A ray that is not finite, or has no direction, would meet every box.
    const float3 start = traversal->slabs.start;
    const bool is_finite =
        fabs(start.x) + fabs(start.y) + fabs(start.z) + dot3(ray.direction, ray.direction) < INFINITY;
    traversal->next = ray.t_max > ray.t_min && is_finite ? 0 : NO_REFERENCE;
    traversal->top = stack;
    push(&traversal->top, NO_REFERENCE, 0);
}

// Two nodes, and then a leaf if one has been reached. A GPU's lanes take turns at the two kinds of step: a leaf after
// every node would be tested by too few of them, and waiting until all have one would leave too many idle.
INLINE void advance_traversal(Traversal* traversal, const Scene* scene, const Tree* tree, uint stops, bool any_hit,
                              TraversalLog* visits) {
#if NODE_WIDTH == 8
    while (traversal->next >= 0) {
#else
#pragma unroll
    for (int i = 0; i < 2; ++i) {
        if (traversal->next < 0) continue;
#endif
        log_visit(visits, traversal->next);
        global const Node* node = (global const Node*)(tree->nodes + (uint)traversal->next);
        traversal->next =
            descend(node, traversal->slabs, traversal->ray.t_min, traversal->best.t, any_hit, &traversal->top);
    }
    if (traversal->next >= 0 || traversal->next == NO_REFERENCE) return;
    log_visit(visits, traversal->next);
    const bool found = visit_leaf(scene, tree->leaves + (uint)~traversal->next, traversal->ray, traversal->shear, stops,
                                  &traversal->best);
    traversal->next = found && any_hit ? NO_REFERENCE : pop(&traversal->top, traversal->best.t);
}

INLINE Hit hit_of(const Traversal* traversal) {
    return traversal->best.primitive < 0 ? miss() : traversal->best;
}

// The nearest hit that counts or, with `any_hit`, the first that is found.
INLINE Hit traverse_on(Stack stack, const Scene* scene, const Tree* tree, Ray ray, uint stops, bool any_hit,
                       TraversalLog* visits) {
    Traversal traversal;
    start_traversal(&traversal, ray, stack);
    while (traversal.next != NO_REFERENCE) advance_traversal(&traversal, scene, tree, stops, any_hit, visits);
    return hit_of(&traversal);
}

// The same on a stack of its own.
INLINE Hit traverse(const Scene* scene, const Tree* tree, Ray ray, uint stops, bool any_hit, TraversalLog* visits) {
    OPEN_STACK(stack, tree->stacks);
    return traverse_on(stack, scene, tree, ray, stops, any_hit, visits);
}
