// Sizes that the beam walks share with their launches.
#pragma once

// On a GPU so many lanes share a beam, and have so many words of local memory each.
#define TEAM_LANES 32
#define TEAM_WORDS 18

// On a CPU one work-item has a beam to itself, of the rays of a square of pixels with this side.
#define PACKET_SIDE 4
#define PACKET_RAYS (PACKET_SIDE * PACKET_SIDE)
