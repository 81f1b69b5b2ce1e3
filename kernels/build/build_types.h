// What the stages of the device's builder hand to one another and to the host.
#pragma once

#include "kernels/common/bvh_types.h"
#include "kernels/common/group_types.h"

// A primitive's partner is so many places further on in the file: 0 if it has none, and this if it is the second.
#define SECOND_OF_PAIR 255

// How far along the list, either way, a cluster looks for the one to merge with.
#define SEARCH_RADIUS 16
// More rounds before the tiles are joined again save launches, but a large cluster sees too little beyond its own.
#define ROUNDS_PER_TILE 6
// A group sees a window of clusters. It decides for those in the middle, whose neighbours are in sight.
#define CLUSTER_WINDOW MOST_GROUP_ITEMS
#define CLUSTER_TILE (CLUSTER_WINDOW - 2 * SEARCH_RADIUS)

// The area of the root, in the whole numbers that the tree's cost is summed in.
#define SAH_COST_UNIT 0x1p23f

SHARED_BEGIN

// An inner node of the binary tree. The two w hold its children: another's index, or the complement of a leaf's.
SHARED_STRUCT(BinaryNode) {
    float4 low;
    float4 high;
};

SHARED_STRUCT(PlocRound) {
    uint clusters;
    uint clusters_before;  // a round earlier
};

// The wide nodes at one depth.
SHARED_STRUCT(Level) {
    uint first;
    uint count;
};

// A launch reads one round or level and writes the next, so the arrays are used in rotation.
SHARED_STRUCT(BuildState) {
    PlocRound rounds[2];
    Level levels[3];
    int root;  // of the binary tree
    uint stack_entries;
    uint cost_low;
    uint cost_high;
};

SHARED_END
