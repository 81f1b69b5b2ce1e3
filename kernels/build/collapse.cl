// Turns the binary tree into nodes of WIDTH children, one level a launch. Until its turn comes, a node's first two
// words hold its subtree and the stack entries in use above it.
#include "kernels/build/node_words.h"
#include "kernels/common/group.h"

typedef struct {
    int subtrees[WIDTH];  // largest first
    float areas[WIDTH];
    uint count;
} Children;

typedef struct {
    global const Fork* forks;
    global const Leaf* leaves;
} BinaryTree;

INLINE void add_child(Children* children, BinaryTree tree, int subtree) {
    const float area = area_of(box_of_subtree(subtree, tree.forks, tree.leaves));
    uint place = children->count++;
    for (; place > 0 && children->areas[place - 1] < area; --place) {
        children->subtrees[place] = children->subtrees[place - 1];
        children->areas[place] = children->areas[place - 1];
    }
    children->subtrees[place] = subtree;
    children->areas[place] = area;
}

// Opens the largest fork for as long as there is room. Of equals the oldest comes first, which keeps them level.
INLINE void open_forks(Children* children, BinaryTree tree) {
    while (children->count < WIDTH) {
        uint place = 0;
        while (place < children->count && children->subtrees[place] < 0) ++place;
        if (place == children->count) return;
        const Fork fork = tree.forks[children->subtrees[place]];
        for (--children->count; place < children->count; ++place) {
            children->subtrees[place] = children->subtrees[place + 1];
            children->areas[place] = children->areas[place + 1];
        }
        add_child(children, tree, as_int(fork.low.w));
        add_child(children, tree, as_int(fork.high.w));
    }
}

// Inner children become the nodes from `next` on.
INLINE void write_node(global uint4* nodes, uint index, const Children* children, BinaryTree tree, uint next,
                       uint entries) {
    const uint stride = words_in_node(WIDTH) / 4;
    uint words[6 * WIDTH];
    for (uint i = 0; i < 6 * WIDTH; ++i) words[i] = 0;
#pragma unroll
    for (uint child = 0; child < WIDTH; ++child) {
        const bool is_there = child < children->count;
        int reference = is_there ? children->subtrees[child] : NO_REFERENCE;
        Box box = box_between((float3)(0), (float3)(0));
        if (is_there) box = box_of_subtree(reference, tree.forks, tree.leaves);
        if (reference >= 0) {
            nodes[next * stride] = (uint4)(reference, entries, 0, 0);
            reference = next++ * stride;
        }
        put_child(words, child, reference, box);
    }
    store_node(nodes + index * stride, words);
}

// What a group adds to the state, so that few atomics reach global memory.
typedef struct {
    uint nodes;
    uint stack_entries;
    uint cost;
} Totals;

// Returns the place of the group's first new node in the next level.
INLINE uint report(global BuildState* state, uint depth, Totals cdf) {
    atomic_max(&state->stack_entries, cdf.stack_entries);
    if (atomic_add(&state->cost_low, cdf.cost) > UINT_MAX - cdf.cost) atomic_inc(&state->cost_high);
    return atomic_add(&state->levels[(depth + 1) % 3].count, cdf.nodes);
}

INLINE uint cost_of(int subtree, int root, BinaryTree tree) {
    if (subtree == root) return COST_UNIT;
    const float area = area_of(box_of_subtree(subtree, tree.forks, tree.leaves));
    return convert_uint_rte(COST_UNIT * fmin(area / area_of(box_of_subtree(root, tree.forks, tree.leaves)), 1.0f));
}

// The launch may have more items than the level has nodes.
kernel void collapse_level(LAUNCH_PARAMETERS, global BuildState* state, uint depth, global const Fork* forks,
                           global const Leaf* leaves, global uint4* nodes) {
    local Totals cdf;
    local uint group_place;
    if (LANE == 0) cdf.nodes = cdf.stack_entries = cdf.cost = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const BinaryTree tree = {forks, leaves};
    const Level level = state->levels[depth % 3];
    const uint index = level.first + ITEM.x;
    const bool has_node = HAS_WORK && ITEM.x < level.count;
    Children children;
    children.count = 0;
    uint entries = 0;
    uint place = 0;
    if (has_node) {
        const uint2 task = depth == 0 ? (uint2)(state->root, 1) : nodes[index * (words_in_node(WIDTH) / 4)].xy;
        const int subtree = task.x;
        if (subtree != NO_REFERENCE) add_child(&children, tree, subtree);
        open_forks(&children, tree);
        uint inner = 0;
        for (uint child = 0; child < children.count; ++child) inner += children.subtrees[child] >= 0;
        entries = task.y + sub_sat(children.count, 1U);
        place = atomic_add(&cdf.nodes, inner);
        atomic_max(&cdf.stack_entries, entries);
        atomic_add(&cdf.cost, cost_of(subtree, state->root, tree));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_node && LANE == 0) group_place = report(state, depth, cdf);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_node) write_node(nodes, index, &children, tree, level.first + level.count + group_place + place, entries);
    if (HAS_WORK && ITEM.x == 0) {
        state->levels[(depth + 1) % 3].first = level.first + level.count;
        state->levels[(depth + 2) % 3].count = 0;
    }
    COUNT_COMPLETION;
}
