// Sizes that the host shares with the traversals in which rays go together.
#pragma once

// The lanes of one of NVIDIA's sub-groups, and of a work-group that stands in for a sub-group.
#define WARP_LANES 32
// Any other GPU's sub-groups are expected to have this many lanes or fewer, and to divide it.
#define MAX_SUBGROUP_LANES 64

// The words of local memory that each work-item has for its work-group's queue of rays, when it refills.
#define QUEUE_WORDS 7

// On a CPU one work-item traces a ray packet: a square of pixels with this side, or as many rays of a list.
#define PACKET_SIDE 4
#define PACKET_RAYS (PACKET_SIDE * PACKET_SIDE)
