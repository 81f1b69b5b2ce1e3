// Sizes that the host shares with the beam (frustum) traversals.
#pragma once

// On a GPU a sub-group of this many lanes shares a beam, and each lane has this many words of local memory.
#define SUBGROUP_LANES 32
#define SUBGROUP_WORDS 18

// On a CPU one work-item has a beam to itself: a ray packet for a square of pixels with this side.
#define PACKET_SIDE 4
#define PACKET_RAYS (PACKET_SIDE * PACKET_SIDE)
