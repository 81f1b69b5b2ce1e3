// Builds the binary tree from the bottom up (Meister and Bittner, "Parallel Locally-Ordered Clustering", 2018, with
// search and merge in one kernel as in Benthin et al., "PLOC++", 2022). In each round, clusters that are each other's
// nearest merge.
//
// A group takes a tile of the list through many rounds in local memory, as H-PLOC does (Benthin et al., 2024). It sees
// the clusters on either side as they were at the start. One that is nearest to any of those waits for a later launch,
// so the tiles leave no seams in the tree, and no group waits for another.
//
// A cluster is its subtree in x, and in y the index of a fork that it has not used. Two that merge use up the later
// one's, so forks need no counter and lie in the order of the curve.
#include "kernels/build/build_boxes.h"
#include "kernels/common/group.h"

// Clusters and boxes stay in their slots. Each round makes a new list of the slots that are left.
typedef struct {
    int2 clusters[CLUSTER_WINDOW];
    GroupBoxes boxes;
    ushort lists[2][CLUSTER_WINDOW];
    ushort nearest[CLUSTER_WINDOW];
    GroupScan places;
} Window;

// A list of slots: the tile's own between two margins.
typedef struct {
    uint list;
    uint before;
    uint own;
    uint after;
} Layout;

// Boxes that grow steadily along the list merge one pair a round, into a tree as deep as the list is long. After a
// round like that, every cluster must take its neighbour.
INLINE bool is_stalled(Round round) {
    return round.clusters_before - round.clusters < round.clusters / 16;
}

// Areas are compared by their bits, which orders NaN too.
INLINE uint nearest_to(local const Window* window, local const ushort* list, uint index, uint count) {
    const Box box = box_at(&window->boxes, list[index]);
    uint nearest = index;
    uint least = UINT_MAX;
#if HAS_PTX
#pragma unroll
#endif
    for (uint distance = 1; distance <= SEARCH_RADIUS; ++distance) {
        int step = favoured_side(index, distance) * (int)distance;
        for (int side = 0; side < 2; ++side, step = -step) {
            const uint other = min(index + step, count - 1);
            const uint area = as_uint(area_of(join(box, box_at(&window->boxes, list[other])))) & INT_MAX;
            const bool is_nearer = (index + step < count) & (area < least);
            least = is_nearer ? area : least;
            nearest = is_nearer ? other : nearest;
        }
    }
    return nearest;
}

// The one that it merges with, or itself.
INLINE uint partner_of(local const Window* window, uint index) {
    const uint other = window->nearest[index];
    return window->nearest[other] == index ? other : index;
}

// One round. Returns how many of the tile's own are left, in the other list.
INLINE uint merge_once(local Window* window, Layout layout, bool takes_neighbours, global Fork* forks) {
    local const ushort* list = window->lists[layout.list];
    const uint count = layout.before + layout.own + layout.after;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, count) {
        const uint own = i - layout.before;
        window->nearest[i] = own >= layout.own  ? i
                             : takes_neighbours ? layout.before + min(own ^ 1, layout.own - 1)
                                                : nearest_to(window, list, i, count);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, count) window->places.values[i] = partner_of(window, i) >= i;
    const uint remaining = scan_in_group(&window->places, count);
    FOR_EACH (i, count) {
        const uint other = partner_of(window, i);
        const uint slot = list[i];
        if (other > i) {
            const int2 later = window->clusters[list[other]];
            const Box box = join(box_at(&window->boxes, slot), box_at(&window->boxes, list[other]));
            forks[later.y].low = (float4)(box.low, as_float(window->clusters[slot].x));
            forks[later.y].high = (float4)(box.high, as_float(later.x));
            window->clusters[slot].x = later.y;
            put_box(&window->boxes, slot, box);
        }
        if (other >= i) window->lists[layout.list ^ 1][window->places.values[i]] = slot;
    }
    return remaining - layout.before - layout.after;
}

// Merges the `count` clusters from `first` on, and returns where in the window those lie that are left. A tile that is
// the whole list goes on until that is one.
INLINE Layout merge_tile(local Window* window, Round whole, uint first, uint count, global const int2* clusters,
                         global const Leaf* leaves, global Fork* forks) {
    Layout layout = {0, count == 0 ? 0 : min(first, (uint)SEARCH_RADIUS), count,
                     count == 0 ? 0 : min(whole.clusters - first - count, (uint)SEARCH_RADIUS)};
    FOR_EACH (i, layout.before + count + layout.after) {
        const int2 cluster = clusters[first - layout.before + i];
        window->clusters[i] = cluster;
        window->lists[0][i] = i;
        put_box(&window->boxes, i, box_of_subtree(cluster.x, forks, leaves));
    }
    Round round = whole;
    uint rounds = 0;
    do {
        const uint remaining = merge_once(window, layout, is_stalled(round), forks);
        round.clusters_before = layout.own;
        round.clusters = layout.own = remaining;
        layout.list ^= 1;
    } while (layout.own > 1 && (count == whole.clusters || (++rounds < ROUNDS_IN_A_TILE && !is_stalled(round))));
    barrier(CLK_LOCAL_MEM_FENCE);
    return layout;
}

// Each tile's survivors stay at its own start. The launch may have more tiles than there are clusters for. Once they
// fit one tile, it finds the root.
kernel void merge_clusters(LAUNCH_PARAMETERS, global BuildState* state, uint round, global const int2* clusters,
                           global const Leaf* leaves, global Fork* forks, global int2* survivors,
                           global uint* survivor_counts) {
    local Window window;
    const Round now = state->rounds[round % 2];
    const uint first = TILE * CLUSTER_TILE;
    const Layout left =
        merge_tile(&window, now, first, ENTRIES_IN_TILE(now.clusters, CLUSTER_TILE), clusters, leaves, forks);
    FOR_EACH (i, left.own) survivors[first + i] = window.clusters[window.lists[left.list][left.before + i]];
    if (LANE == 0) survivor_counts[TILE] = left.own;
    if (LANE == 0 && left.own == 1 && now.clusters <= CLUSTER_TILE) state->root = window.clusters[0].x;
    COUNT_COMPLETION;
}

// Closes the gaps between the tiles' survivors. Each group takes `span` of those tiles.
kernel void gather_clusters(LAUNCH_PARAMETERS, global BuildState* state, uint round, global const int2* survivors,
                            global const uint* survivor_counts, uint span, global int2* clusters) {
    local GroupScan scan;
    const uint before = state->rounds[round % 2].clusters;
    const uint tiles = (before + CLUSTER_TILE - 1) / CLUSTER_TILE;
    const uint first = TILE * span;
    const uint end = first + ENTRIES_IN_TILE(tiles, span);
    uint place = sum_in_group(&scan, survivor_counts, first < end ? first : 0);
    for (uint tile = first; tile < end; ++tile) {
        const uint count = survivor_counts[tile];
        FOR_EACH (i, count) clusters[place + i] = survivors[tile * CLUSTER_TILE + i];
        place += count;
    }
    if (LANE == 0 && first < end && end == tiles) {
        const Round next = {place, before};
        state->rounds[(round + 1) % 2] = next;
    }
    COUNT_COMPLETION;
}
