// What the stages of the device's BVH builder (PLOC) hand to one another and to the host.
#pragma once

#include "kernels/common/bvh_types.h"
#include "kernels/common/group_types.h"

// `partners` holds how many primitives further on in the file each one's partner is: 0 if it has none, and this value
// if it is the second of its pair.
#define SECOND_OF_PAIR 255

// PLOC's search radius: how far along the list, in each direction, a cluster looks for its nearest neighbour.
#define SEARCH_RADIUS 16
// The PLOC rounds that a tile runs in one launch. More rounds would save launches, but a large cluster sees too little
// beyond its own tile.
#define ROUNDS_PER_TILE 6
// A work-group loads a window of clusters. It merges only the tile in the middle, whose neighbours are all in the
// window.
#define CLUSTER_WINDOW MAX_GROUP_ITEMS
#define CLUSTER_TILE (CLUSTER_WINDOW - 2 * SEARCH_RADIUS)

// The root's area in the fixed-point units in which the SAH cost is summed.
#define SAH_COST_UNIT 0x1p23f

SHARED_BEGIN

// An inner node of the binary tree. The two w hold its children: another inner node's index, or the complement of a
// leaf's.
SHARED_STRUCT(BinaryNode) {
    float4 low;
    float4 high;
};

SHARED_STRUCT(PlocRound) {
    uint clusters;
    uint clusters_before;  // the count one round earlier
};

// The wide nodes at one depth.
SHARED_STRUCT(Level) {
    uint first;
    uint count;
};

// A launch reads one round or level and writes the next, so the arrays are used as ring buffers.
SHARED_STRUCT(BuildState) {
    PlocRound rounds[2];
    Level levels[3];
    int root;  // of the binary tree
    uint stack_entries;
    uint cost_low;
    uint cost_high;
};

SHARED_END
