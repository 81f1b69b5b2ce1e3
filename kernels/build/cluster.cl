// PLOC: builds a binary BVH from the bottom up (Meister and Bittner, "Parallel Locally-Ordered Clustering", 2018, with
// search and merge in one kernel as in Benthin et al., "PLOC++", 2022). In each round, clusters that are each other's
// nearest neighbour merge.
//
// A work-group takes a tile of the list through many rounds in local memory, as H-PLOC does (Benthin et al., 2024). It
// sees the clusters on either side as they were at the start. A cluster whose nearest neighbour is one of those waits
// for a later launch, so the tiles leave no seams in the tree, and no work-group waits for another.
//
// A cluster holds its subtree in x, and in y the index of a binary node that it has not used yet. A merge uses up the
// later cluster's node, so nodes need no allocation counter and lie in Morton order.
#include "kernels/build/build_boxes.h"
#include "kernels/common/group.h"

// Clusters and boxes stay in their slots. Each round makes a new list of the slots that are left.
typedef struct {
    int2 clusters[CLUSTER_WINDOW];
    GroupBoxes boxes;
    ushort lists[2][CLUSTER_WINDOW];
    ushort nearest[CLUSTER_WINDOW];
    GroupScan offsets;
} Window;

// The layout of a list of slots: the tile's own clusters, between two margins of its neighbours' clusters.
typedef struct {
    uint list;
    uint before;
    uint own;
    uint after;
} Layout;

// Boxes that grow steadily along the list merge one pair a round, into a tree as deep as the list is long. After a
// round like that, every cluster is forced to merge with the next in the list.
INLINE bool is_stalled(PlocRound round) {
    return round.clusters_before - round.clusters < round.clusters / 16;
}

// The cluster within the search radius whose union with this one has the least surface area. Areas are compared by
// their bits, which orders NaN too.
INLINE uint nearest_neighbor(local const Window* window, local const ushort* list, uint index, uint count) {
    const Box box = box_at(&window->boxes, list[index]);
    uint nearest = index;
    uint min_area = UINT_MAX;
#if HAS_PTX
#pragma unroll
#endif
    for (uint distance = 1; distance <= SEARCH_RADIUS; ++distance) {
        int step = tie_break_side(index, distance) * (int)distance;
        for (int side = 0; side < 2; ++side, step = -step) {
            const uint other = min(index + step, count - 1);
            const uint area = as_uint(half_area(box_union(box, box_at(&window->boxes, list[other])))) & INT_MAX;
            const bool is_closer = (index + step < count) & (area < min_area);
            min_area = is_closer ? area : min_area;
            nearest = is_closer ? other : nearest;
        }
    }
    return nearest;
}

// The cluster that `index` merges with, or `index` itself.
INLINE uint partner_of(local const Window* window, uint index) {
    const uint other = window->nearest[index];
    return window->nearest[other] == index ? other : index;
}

// Runs one round of PLOC. Writes the remaining slots to the other list, and returns how many of the tile's own clusters
// remain.
INLINE uint merge_once(local Window* window, Layout layout, bool forces_merges, global BinaryNode* binary_nodes) {
    local const ushort* list = window->lists[layout.list];
    const uint count = layout.before + layout.own + layout.after;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, count) {
        const uint own = i - layout.before;
        window->nearest[i] = own >= layout.own ? i
                             : forces_merges   ? layout.before + min(own ^ 1, layout.own - 1)
                                               : nearest_neighbor(window, list, i, count);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, count) window->offsets.values[i] = partner_of(window, i) >= i;
    const uint remaining = scan_in_group(&window->offsets, count);
    FOR_EACH (i, count) {
        const uint other = partner_of(window, i);
        const uint slot = list[i];
        if (other > i) {
            const int2 later = window->clusters[list[other]];
            const Box box = box_union(box_at(&window->boxes, slot), box_at(&window->boxes, list[other]));
            binary_nodes[later.y].low = (float4)(box.low, as_float(window->clusters[slot].x));
            binary_nodes[later.y].high = (float4)(box.high, as_float(later.x));
            window->clusters[slot].x = later.y;
            put_box(&window->boxes, slot, box);
        }
        if (other >= i) window->lists[layout.list ^ 1][window->offsets.values[i]] = slot;
    }
    return remaining - layout.before - layout.after;
}

// Merges the `count` clusters from `first` on, and returns where in the window the remaining ones lie. A tile that is
// the whole list goes on until one cluster is left.
INLINE Layout merge_tile(local Window* window, PlocRound global_round, uint first, uint count,
                         global const int2* clusters, global const Leaf* leaves, global BinaryNode* binary_nodes) {
    Layout layout = {0, count == 0 ? 0 : min(first, (uint)SEARCH_RADIUS), count,
                     count == 0 ? 0 : min(global_round.clusters - first - count, (uint)SEARCH_RADIUS)};
    FOR_EACH (i, layout.before + count + layout.after) {
        const int2 cluster = clusters[first - layout.before + i];
        window->clusters[i] = cluster;
        window->lists[0][i] = i;
        put_box(&window->boxes, i, box_of_subtree(cluster.x, binary_nodes, leaves));
    }
    PlocRound round = global_round;
    uint rounds = 0;
    do {
        const uint remaining = merge_once(window, layout, is_stalled(round), binary_nodes);
        round.clusters_before = layout.own;
        round.clusters = layout.own = remaining;
        layout.list ^= 1;
    } while (layout.own > 1 && (count == global_round.clusters || (++rounds < ROUNDS_PER_TILE && !is_stalled(round))));
    barrier(CLK_LOCAL_MEM_FENCE);
    return layout;
}

// Writes each tile's surviving clusters at the start of that tile. The launch may have more tiles than the clusters
// fill. Once all clusters fit one tile, the kernel finds the root.
kernel void merge_clusters(LAUNCH_PARAMETERS, global BuildState* state, uint round, global const int2* clusters,
                           global const Leaf* leaves, global BinaryNode* binary_nodes, global int2* survivors,
                           global uint* survivor_counts) {
    local Window window;
    const PlocRound current = state->rounds[round % 2];
    const uint first = TILE * CLUSTER_TILE;
    const Layout remaining = merge_tile(&window, current, first, ENTRIES_IN_TILE(current.clusters, CLUSTER_TILE),
                                        clusters, leaves, binary_nodes);
    FOR_EACH (i, remaining.own)
        survivors[first + i] = window.clusters[window.lists[remaining.list][remaining.before + i]];
    if (LANE == 0) survivor_counts[TILE] = remaining.own;
    if (LANE == 0 && remaining.own == 1 && current.clusters <= CLUSTER_TILE) state->root = window.clusters[0].x;
    COUNT_COMPLETION;
}

// Compacts the tiles' survivors into one list. Each work-group takes `tiles_per_group` tiles.
kernel void gather_clusters(LAUNCH_PARAMETERS, global BuildState* state, uint round, global const int2* survivors,
                            global const uint* survivor_counts, uint tiles_per_group, global int2* clusters) {
    local GroupScan scan;
    const uint previous_count = state->rounds[round % 2].clusters;
    const uint tiles = (previous_count + CLUSTER_TILE - 1) / CLUSTER_TILE;
    const uint first = TILE * tiles_per_group;
    const uint end = first + ENTRIES_IN_TILE(tiles, tiles_per_group);
    uint offset = sum_in_group(&scan, survivor_counts, first < end ? first : 0);
    for (uint tile = first; tile < end; ++tile) {
        const uint count = survivor_counts[tile];
        FOR_EACH (i, count) clusters[offset + i] = survivors[tile * CLUSTER_TILE + i];
        offset += count;
    }
    if (LANE == 0 && first < end && end == tiles) {
        const PlocRound next = {offset, previous_count};
        state->rounds[(round + 1) % 2] = next;
    }
    COUNT_COMPLETION;
}
