// Interleaved traversal, for CPUs: a work-item advances its rays in turns, one step each. A single ray mostly waits for
// memory and for mispredicted branches. Here the steps through nodes have no branch, and the processor overlaps those
// of several rays.
#include "kernels/traversal/item_rays.h"
#include "kernels/traversal/traverse.h"

#if IS_CPU_BATCH

// Asks for the node or the leaf that a reference names. Any reference is harmless.
INLINE void prefetch_reference(const Tree* tree, int reference) {
    const size_t leaf = (size_t)tree->leaves + (uint)~reference * sizeof(Leaf);
    const size_t node = (size_t)tree->nodes + (uint)reference * sizeof(uint4);
    const size_t step = reference < 0 ? 0 : 64;
    const size_t address = reference < 0 ? leaf : node;
    prefetch_line(address);
    prefetch_line(address + step);
    prefetch_line(address + 2 * step);
}

// One layer of a sorting network: each key meets its partner, and the lanes of the mask keep the smaller.
INLINE int8 order_pairs(int8 keys, int8 partners, int8 keeps_smaller) {
    return keeps_smaller != 0 ? min(keys, partners) : max(keys, partners);
}

// Batcher's bitonic network.
INLINE int8 sorted_descending(int8 keys) {
    const int8 odd = (int8)(0, 1, 0, 1, 0, 1, 0, 1);
    const int8 odd_pair = (int8)(0, 0, 1, 1, 0, 0, 1, 1);
    keys = order_pairs(keys, keys.s10325476, odd);
    keys = order_pairs(keys, keys.s32107654, odd_pair);
    keys = order_pairs(keys, keys.s10325476, odd);
    keys = order_pairs(keys, keys.s76543210, (int8)(0, 0, 0, 0, 1, 1, 1, 1));
    keys = order_pairs(keys, keys.s23016745, odd_pair);
    return order_pairs(keys, keys.s10325476, odd);
}

// Does the work of `shuffle`, which PoCL takes apart into single elements.
INLINE int8 permute(int8 values, int8 indices) {
#ifdef __AVX2__
    return __builtin_ia32_permvarsi256(values, indices);
#else
    return shuffle(values, as_uint8(indices));
#endif
}

// Likewise, PoCL's `vstore` takes several stores.
typedef int8 UnalignedInt8 __attribute__((aligned(4)));
typedef int16 UnalignedInt16 __attribute__((aligned(4)));

// Pushes all the children that the ray hits, in the order of `descend`. It writes a whole node's worth of entries, so
// the stack needs that much spare room.
INLINE void push_children(global const Node* node, Traversal* traversal, bool any_hit) {
    const Interval interval = intersect_children(node, &traversal->slabs, traversal->ray.t_min, traversal->best.t);
    const int8 is_hit = interval.in <= interval.out;
    // A key has the child's place in its lowest bits.
    const int8 places = (int8)(0, 1, 2, 3, 4, 5, 6, 7);
    const int8 keys = sorted_descending(is_hit ? (any_hit ? places : (interval.in & ~7) | places) : (int8)(-1));
    const int8 sorted = permute(node->references, keys);
#if STACK_CULLING
    const int8 distances = keys & ~7;
    const int16 entries =
        (int16)(sorted.s0, distances.s0, sorted.s1, distances.s1, sorted.s2, distances.s2, sorted.s3, distances.s3,
                sorted.s4, distances.s4, sorted.s5, distances.s5, sorted.s6, distances.s6, sorted.s7, distances.s7);
    *(UnalignedInt16*)traversal->top = entries;
#else
    *(UnalignedInt8*)traversal->top = sorted;
#endif
    traversal->top += popcount(movemask(is_hit));
}

// Does the work of `pop`, but culls one entry at most.
INLINE int pop_without_branches(Traversal* traversal) {
#if STACK_CULLING
    traversal->top -= 1 + (traversal->top[-1].y > as_int(traversal->best.t * BOX_SLACK));
    return traversal->top->x;
#else
    return *--traversal->top;
#endif
}

// The rays that are still under way, by what their next step is.
typedef struct {
    uint at_node[RAYS_PER_ITEM + 1];
    uint elsewhere[RAYS_PER_ITEM + 1];  // at a leaf, or at an instance's border
} Turns;

INLINE void queue_turn(const Tree* tree, const Traversal* traversal, uint ray, Turns* turns, uint* nodes,
                       uint* others) {
    prefetch_reference(tree, traversal->next);
    const bool is_node = is_at_node(traversal, tree);
    turns->at_node[*nodes] = turns->elsewhere[*others] = ray;
    *nodes += is_node;
    *others += !is_node & (traversal->next != NO_REFERENCE);
}

// `best` has what the rays have found so far.
INLINE void traverse_interleaved(const Scene* scene, const Tree* tree, const Ray* rays, uint ray_mask, bool any_hit,
                                 Hit* best) {
    Traversal traversals[RAYS_PER_ITEM];
    StackEntry stacks[RAYS_PER_ITEM][STACK_ENTRIES + NODE_WIDTH];
    Turns turns;
    uint nodes = 0;
    uint others = 0;
    FOR_EACH_RAY (i) {
        start_traversal(traversals + i, tree, rays[i], stacks[i]);
        traversals[i].best = best[i];
        if (!(any_hit && best[i].primitive >= 0)) queue_turn(tree, traversals + i, i, &turns, &nodes, &others);
    }
    while (nodes + others > 0) {
        // Two short loops overlap more rays than one long one.
        const uint at_nodes = nodes;
        for (uint turn = 0; turn < at_nodes; ++turn) {
            Traversal* traversal = traversals + turns.at_node[turn];
            push_children((global const Node*)(tree->nodes + (uint)traversal->next), traversal, any_hit);
        }
        nodes = 0;
        for (uint turn = 0; turn < at_nodes; ++turn) {
            const uint i = turns.at_node[turn];
            traversals[i].next = pop_without_branches(traversals + i);
            queue_turn(tree, traversals + i, i, &turns, &nodes, &others);
        }
        const uint elsewhere = others;
        others = 0;
        for (uint turn = 0; turn < elsewhere; ++turn) {
            const uint i = turns.elsewhere[turn];
            TraversalLog visits = {0};
            if (TWO_LEVEL == 0 || is_at_leaf(traversals + i, tree)) {
                visit_leaf(traversals + i, scene, tree, ray_mask, any_hit);
            } else {
                enter_or_leave_instance(traversals + i, scene, tree, ray_mask, &visits);
            }
            queue_turn(tree, traversals + i, i, &turns, &nodes, &others);
        }
    }
    FOR_EACH_RAY (i) best[i] = traversals[i].best;
}

#endif
