// Builds the binary tree from the bottom up (Meister and Bittner, "Parallel Locally-Ordered Clustering", 2018, with
// search and merge in one kernel as in Benthin et al., "PLOC++", 2022). In each round, clusters that are each other's
// nearest merge.
//
// A cluster is its subtree in x, and in y the index of a fork that it has not used. Two that merge use up the later
// one's, so forks need no counter and lie in the order of the curve.
#include "kernels/build/build_boxes.h"
#include "kernels/common/group.h"

typedef struct {
    int2 clusters[CLUSTER_WINDOW];
    GroupBoxes boxes;
    uint nearest[CLUSTER_WINDOW];
    GroupScan places;
} Window;

// Boxes that grow steadily along the list merge one pair a round, into a tree as deep as the list is long. After a
// round like that, every cluster must take its neighbour.
INLINE bool is_stalled(Round round) {
    return round.clusters_before - round.clusters < round.clusters / 16;
}

// `first` is where the window lies in the list. Areas are compared by their bits, which orders NaN too.
INLINE uint nearest_to(local const Window* window, uint index, uint first, uint count) {
    const Box box = box_at(&window->boxes, index);
    uint nearest = index;
    uint least = UINT_MAX;
#if HAS_PTX
#pragma unroll
#endif
    for (uint distance = 1; distance <= SEARCH_RADIUS; ++distance) {
        int step = favoured_side(first + index, distance) * (int)distance;
        for (int side = 0; side < 2; ++side, step = -step) {
            const uint other = index + step;
            if (other >= count) continue;
            const uint area = as_uint(area_of(join(box, box_at(&window->boxes, other)))) & INT_MAX;
            if (area < least) {
                least = area;
                nearest = other;
            }
        }
    }
    return nearest;
}

INLINE bool is_mutual(local const Window* window, uint index) {
    return window->nearest[window->nearest[index]] == index;
}

// One round for the `count` clusters from `first` on. Writes those that remain, and returns how many they are.
INLINE uint merge_tile(local Window* window, Round round, uint first, uint count, global const int2* clusters,
                       global const Leaf* leaves, global Fork* forks, global int2* survivors) {
    const uint margin = min(first, 2U * SEARCH_RADIUS);
    const uint start = first - margin;
    const uint seen = count == 0 ? 0 : min(margin + count + 2 * SEARCH_RADIUS, round.clusters - start);
    FOR_EACH(i, seen) {
        const int2 cluster = clusters[start + i];
        window->clusters[i] = cluster;
        put_box(&window->boxes, i, box_of_subtree(cluster.x, forks, leaves));
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    FOR_EACH(i, seen)
    window->nearest[i] = is_stalled(round) ? min(i ^ 1, seen - 1) : nearest_to(window, i, start, seen);
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH(i, count) {
        const uint own = margin + i;
        window->places.values[i] = window->nearest[own] >= own || !is_mutual(window, own);
    }
    const uint remaining = scan_in_group(&window->places, count);
    FOR_EACH(i, count) {
        const uint own = margin + i;
        const uint other = is_mutual(window, own) ? window->nearest[own] : own;
        int2 cluster = window->clusters[own];
        if (other > own) {
            const int2 later = window->clusters[other];
            const Box box = join(box_at(&window->boxes, own), box_at(&window->boxes, other));
            forks[later.y].low = (float4)(box.low, as_float(cluster.x));
            forks[later.y].high = (float4)(box.high, as_float(later.x));
            cluster.x = later.y;
        }
        if (other >= own) survivors[window->places.values[i]] = cluster;
    }
    return remaining;
}

// Each tile's survivors stay at its own start. The launch may have more tiles than there are clusters for.
kernel void merge_clusters(LAUNCH_PARAMETERS, global const BuildState* state, uint round, global const int2* clusters,
                           global const Leaf* leaves, global Fork* forks, global int2* survivors,
                           global uint* survivor_counts) {
    local Window window;
    const Round now = state->rounds[round % 2];
    const uint first = TILE * CLUSTER_TILE;
    const uint remaining = merge_tile(&window, now, first, ENTRIES_IN_TILE(now.clusters, CLUSTER_TILE), clusters,
                                      leaves, forks, survivors + first);
    if (LANE == 0) survivor_counts[TILE] = remaining;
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
        FOR_EACH(i, count) clusters[place + i] = survivors[tile * CLUSTER_TILE + i];
        place += count;
    }
    if (LANE == 0 && first < end && end == tiles) {
        const Round next = {place, before};
        state->rounds[(round + 1) % 2] = next;
    }
    COUNT_COMPLETION;
}

// All remaining rounds in one group, once the clusters fit its window.
kernel void finish_clusters(LAUNCH_PARAMETERS, global BuildState* state, uint round, global int2* clusters,
                            global const Leaf* leaves, global Fork* forks) {
    local Window window;
    Round now = state->rounds[round % 2];
    if (!INPUT_IS_WHOLE) now.clusters = 0;
    do {
        const uint remaining = merge_tile(&window, now, 0, now.clusters, clusters, leaves, forks, clusters);
        now.clusters_before = now.clusters;
        now.clusters = remaining;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    } while (now.clusters > 1);
    if (LANE == 0 && now.clusters == 1) state->root = clusters[0].x;
    COUNT_COMPLETION;
}
