// How triangles are put into leaves, for the host's builder and the device's alike.
#pragma once

#include "kernels/common/bvh_types.h"

// Two triangles are paired only if their common box has at most this fraction of the summed areas of their own boxes.
// Two halves of a rectangle have 0.5.
#define PAIR_AREA_LIMIT 0.9f

SHARED_BEGIN

// Packs one triangle's byte of a leaf's corner order, from the leaf corner at which each of its vertices is stored.
SHARED_FUNCTION uint corner_order(uint first, uint second, uint third) {
    return first | second << 2 | third << 4;
}

// The leaf corner for a vertex of a paired triangle: 1 or 2 on the common edge, and `apex` off it.
SHARED_FUNCTION uint corner_for(uint vertex, uint edge_start, uint edge_end, uint apex) {
    return vertex == edge_start ? 1 : vertex == edge_end ? 2 : apex;
}

SHARED_END
