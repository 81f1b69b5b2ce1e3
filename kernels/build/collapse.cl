// Collapses the binary BVH into a wide BVH with WIDTH children a node, one level a launch. Until its level is
// processed, a node's first two words hold its binary subtree and the number of stack entries in use above it.
#include "kernels/build/node_words.h"
#include "kernels/common/group.h"

typedef struct {
    int subtrees[WIDTH];  // largest first
    float areas[WIDTH];
    uint count;
} Children;

typedef struct {
    global const BinaryNode* binary_nodes;
    global const Leaf* leaves;
} BinaryTree;

INLINE void add_child(Children* children, BinaryTree tree, int subtree) {
    const float area = half_area(box_of_subtree(subtree, tree.binary_nodes, tree.leaves));
    uint slot = children->count++;
    for (; slot > 0 && children->areas[slot - 1] < area; --slot) {
        children->subtrees[slot] = children->subtrees[slot - 1];
        children->areas[slot] = children->areas[slot - 1];
    }
    children->subtrees[slot] = subtree;
    children->areas[slot] = area;
}

// Replaces the largest inner child by its two children for as long as there is room. Among equal areas the oldest comes
// first, which keeps the tree balanced. Choosing the children by dynamic programming traces no faster.
INLINE void expand_largest_children(Children* children, BinaryTree tree) {
    while (children->count < WIDTH) {
        uint slot = 0;
        while (slot < children->count && children->subtrees[slot] < 0) ++slot;
        if (slot == children->count) return;
        const BinaryNode node = tree.binary_nodes[children->subtrees[slot]];
        for (--children->count; slot < children->count; ++slot) {
            children->subtrees[slot] = children->subtrees[slot + 1];
            children->areas[slot] = children->areas[slot + 1];
        }
        add_child(children, tree, as_int(node.low.w));
        add_child(children, tree, as_int(node.high.w));
    }
}

// Inner children become the nodes from `next` on.
INLINE void write_node(global uint4* nodes, uint index, const Children* children, BinaryTree tree, uint next,
                       uint stack_entries) {
    const uint stride = words_in_node(WIDTH) / 4;
    int references[WIDTH];
    Box boxes[WIDTH];
#pragma unroll
    for (uint child = 0; child < WIDTH; ++child) {
        const bool exists = child < children->count;
        int reference = exists ? children->subtrees[child] : NO_REFERENCE;
        boxes[child] = empty_box();
        if (exists) boxes[child] = box_of_subtree(reference, tree.binary_nodes, tree.leaves);
        if (reference >= 0) {
            nodes[next * stride] = (uint4)(reference, stack_entries, 0, 0);
            reference = next++ * stride;
        }
        references[child] = reference;
    }
    store_node(nodes + index * stride, references, boxes);
}

// What a work-group adds to the state, so that few atomics reach global memory.
typedef struct {
    uint nodes;
    uint stack_entries;
    uint cost;
} Totals;

// Adds a work-group's totals to the state. Returns the offset of its first new node in the next level.
INLINE uint add_to_state(global BuildState* state, uint depth, Totals totals) {
    atomic_max(&state->stack_entries, totals.stack_entries);
    if (atomic_add(&state->cost_low, totals.cost) > UINT_MAX - totals.cost) atomic_inc(&state->cost_high);
    return atomic_add(&state->levels[(depth + 1) % 3].count, totals.nodes);
}

INLINE uint sah_cost_of(int subtree, int root, BinaryTree tree) {
    if (subtree == root) return SAH_COST_UNIT;
    const float area = half_area(box_of_subtree(subtree, tree.binary_nodes, tree.leaves));
    return convert_uint_rte(SAH_COST_UNIT *
                            fmin(area / half_area(box_of_subtree(root, tree.binary_nodes, tree.leaves)), 1.0f));
}

// The launch may have more work-items than the level has nodes.
kernel void collapse_level(LAUNCH_PARAMETERS, global BuildState* state, uint depth,
                           global const BinaryNode* binary_nodes, global const Leaf* leaves, global uint4* nodes) {
    local Totals totals;
    local uint group_offset;
    if (LANE == 0) totals.nodes = totals.stack_entries = totals.cost = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const BinaryTree tree = {binary_nodes, leaves};
    const Level level = state->levels[depth % 3];
    const uint index = level.first + ITEM.x;
    const bool has_node = HAS_WORK && ITEM.x < level.count;
    Children children;
    children.count = 0;
    uint stack_entries = 0;
    uint offset = 0;
    if (has_node) {
        const uint2 task = depth == 0 ? (uint2)(state->root, 1) : nodes[index * (words_in_node(WIDTH) / 4)].xy;
        const int subtree = task.x;
        if (subtree != NO_REFERENCE) add_child(&children, tree, subtree);
        expand_largest_children(&children, tree);
        uint inner = 0;
        for (uint child = 0; child < children.count; ++child) inner += children.subtrees[child] >= 0;
        stack_entries = task.y + sub_sat(children.count, 1U);
        offset = atomic_add(&totals.nodes, inner);
        atomic_max(&totals.stack_entries, stack_entries);
        atomic_add(&totals.cost, sah_cost_of(subtree, state->root, tree));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_node && LANE == 0) group_offset = add_to_state(state, depth, totals);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_node)
        write_node(nodes, index, &children, tree, level.first + level.count + group_offset + offset, stack_entries);
    if (HAS_WORK && ITEM.x == 0) {
        state->levels[(depth + 1) % 3].first = level.first + level.count;
        state->levels[(depth + 2) % 3].count = 0;
    }
    COUNT_COMPLETION;
}
