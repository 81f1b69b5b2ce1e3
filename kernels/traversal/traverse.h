// Single-ray traversal of the BVH, for closest-hit and any-hit queries, through the TLAS and the BLASes. The frame, the
// probe and `gnomon trace` all use it.
#include "kernels/traversal/leaf.h"
#include "kernels/traversal/node.h"

// With NAMES_LEAVES, a hit has its leaf's reference in place of v.
#ifndef NAMES_LEAVES
#define NAMES_LEAVES 0
#endif

typedef struct {
    global const uint4* nodes;
    global const Leaf* leaves;
    Tlas tlas;
    local StackEntry* stacks;
} Tree;

#define TREE_PARAMETERS \
    global const uint4 *restrict nodes, global const Leaf *restrict leaves, Tlas tlas, local float4 *stacks
#define OPEN_TREE const Tree tree = {nodes, leaves, tlas, (local StackEntry*)stacks}

INLINE global const Leaf* leaf_at(const Tree* tree, int reference) {
    return tree->leaves + (uint)~reference;
}

INLINE bool is_tlas_leaf(const Tree* tree, int reference) {
    return TWO_LEVEL != 0 && reference < 0 && (uint)~reference >= tree->tlas.first_tlas_leaf;
}

// A record of a traversal: how many nodes and leaves it visited and, up to `capacity`, which.
typedef struct {
    uint steps;
    uint capacity;
    global int* references;
} TraversalLog;

INLINE void log_visit(TraversalLog* visits, int reference) {
    if (visits->steps < visits->capacity) visits->references[visits->steps] = reference;
    ++visits->steps;
}

// The state of one ray's traversal. It has ended when `next` is NO_REFERENCE.
typedef struct {
    Ray ray;
    SlabRay slabs;
    Shear shear;
    Hit best;
    int next;
    int instance;  // the instance in whose object space `slabs` is
    Stack top;
} Traversal;

INLINE void start_traversal(Traversal* traversal, const Tree* tree, Ray ray, Stack stack) {
    traversal->ray = ray;
    traversal->slabs = make_slab_ray(ray);
    traversal->shear = shear_of(ray.direction);
    traversal->best = make_hit(ray.t_max, 0, 0, -1);
    // A ray that is not finite, or has no direction, would hit every box.
    const float3 start = traversal->slabs.start;
    const bool is_finite =
        fabs(start.x) + fabs(start.y) + fabs(start.z) + dot3(ray.direction, ray.direction) < INFINITY;
    const int root = TWO_LEVEL ? tree->tlas.root : 0;
    traversal->next = ray.t_max > ray.t_min && is_finite ? root : NO_REFERENCE;
    traversal->instance = NO_INSTANCE;
    traversal->top = stack;
    push(&traversal->top, NO_REFERENCE, 0);
}

// Whether the next step is a node in the space that the ray is in.
INLINE bool is_at_node(const Traversal* traversal, const Tree* tree) {
    return is_instanced(traversal->instance) ? (uint)traversal->next < (uint)tree->tlas.root : traversal->next >= 0;
}

INLINE bool is_at_leaf(const Traversal* traversal, const Tree* tree) {
    if (TWO_LEVEL) return (uint)~traversal->next < tree->tlas.first_tlas_leaf;
    return traversal->next < 0 && traversal->next != NO_REFERENCE;
}

// What an instance's boxes are padded by, for rays that start within `reach` of its origin. `stored` is its TLAS
// leaf's.
INLINE float3 padding_in_instance(global const float4* to_mesh, float3 stored, float3 reach) {
    return along(stored, transform_by_rows(fabs(to_mesh[0].xyz), fabs(to_mesh[1].xyz), fabs(to_mesh[2].xyz), reach),
                 INSTANCE_PADDING);
}

// Transforms the ray into the object space of the TLAS leaf that it has reached, or else back to world space. A
// reference tells whether it is in the TLAS or in a BLAS, so the stack needs no marker for the way back.
INLINE void enter_or_leave_instance(Traversal* traversal, const Scene* scene, const Tree* tree, uint ray_mask,
                                    TraversalLog* visits) {
    Ray local_ray = traversal->ray;
    float3 padding = 0;
    traversal->instance = NO_INSTANCE;
    if (traversal->next < 0) {
        log_visit(visits, traversal->next);
        global const Leaf* tlas_leaf = leaf_at(tree, traversal->next);
        const float4 subtree = tlas_leaf->corners[2];
        const float4 padding_and_instance = tlas_leaf->corners[3];
        const bool is_visible = (as_uint(subtree.y) & ray_mask) != 0;
        traversal->next = is_visible ? as_int(subtree.x) : pop(&traversal->top, traversal->best.t);
        if (is_visible && as_int(padding_and_instance.w) >= 0) {
            traversal->instance = as_int(padding_and_instance.w);
            global const float4* rows = scene->instances[traversal->instance].to_mesh;
            const float4 x = rows[0];
            const float4 y = rows[1];
            const float4 z = rows[2];
            const float3 relative_origin = local_ray.origin - (float3)(x.w, y.w, z.w);
            local_ray.origin = transform_by_rows(x.xyz, y.xyz, z.xyz, relative_origin);
            local_ray.direction = transform_by_rows(x.xyz, y.xyz, z.xyz, local_ray.direction);
            padding = padding_in_instance(rows, padding_and_instance.xyz, fabs(relative_origin));
        }
    }
    traversal->slabs = make_slab_ray(local_ray);
    traversal->slabs.padding = padding;
}

INLINE void visit_leaf(Traversal* traversal, const Scene* scene, const Tree* tree, uint ray_mask, bool any_hit) {
    const bool found = intersect_leaf(scene, leaf_at(tree, traversal->next), traversal->instance, traversal->ray,
                                      traversal->shear, ray_mask, &traversal->best);
    if (NAMES_LEAVES != 0 && found) traversal->best.v = as_float(traversal->next);
    traversal->next = found && any_hit ? NO_REFERENCE : pop(&traversal->top, traversal->best.t);
}

// Visits two nodes, and then a leaf if one has been reached. A GPU's lanes diverge between the two kinds of step. A
// leaf after every node (if-if) would be tested by too few lanes, while waiting until all have a leaf (while-while), or
// voting on when to switch, would leave too many idle, and postponing leaves gains nothing. With a TLAS there is a
// third kind of step, into an instance, and three nodes are visited.
INLINE void advance_traversal(Traversal* traversal, const Scene* scene, const Tree* tree, uint ray_mask, bool any_hit,
                              TraversalLog* visits) {
    if (TWO_LEVEL != 0 && !is_at_node(traversal, tree) && !is_at_leaf(traversal, tree) &&
        traversal->next != NO_REFERENCE)
        enter_or_leave_instance(traversal, scene, tree, ray_mask, visits);
#if NODE_WIDTH == 8
    while (is_at_node(traversal, tree)) {
#else
#pragma unroll
    for (int i = 0; i < (TWO_LEVEL ? 3 : 2); ++i) {
        if (!is_at_node(traversal, tree)) continue;
#endif
        log_visit(visits, traversal->next);
        global const Node* node = (global const Node*)(tree->nodes + (uint)traversal->next);
        traversal->next =
            descend(node, &traversal->slabs, traversal->ray.t_min, traversal->best.t, any_hit, &traversal->top);
    }
    if (!is_at_leaf(traversal, tree)) return;
    log_visit(visits, traversal->next);
    visit_leaf(traversal, scene, tree, ray_mask, any_hit);
}

INLINE Hit hit_or_miss(Hit best) {
    return best.primitive < 0 ? miss() : best;
}

INLINE void finish_traversal(Traversal* traversal, const Scene* scene, const Tree* tree, uint ray_mask, bool any_hit,
                             TraversalLog* visits) {
    while (traversal->next != NO_REFERENCE) advance_traversal(traversal, scene, tree, ray_mask, any_hit, visits);
}

// Returns the closest hit that passes the filter or, with `any_hit`, the first that is found.
INLINE Hit traverse_with_stack(Stack stack, const Scene* scene, const Tree* tree, Ray ray, uint ray_mask, bool any_hit,
                               TraversalLog* visits) {
    Traversal traversal;
    start_traversal(&traversal, tree, ray, stack);
    finish_traversal(&traversal, scene, tree, ray_mask, any_hit, visits);
    return hit_or_miss(traversal.best);
}

// The same on a stack of its own.
INLINE Hit traverse(const Scene* scene, const Tree* tree, Ray ray, uint ray_mask, bool any_hit, TraversalLog* visits) {
    OPEN_STACK(stack, tree->stacks);
    return traverse_with_stack(stack, scene, tree, ray, ray_mask, any_hit, visits);
}
