// Sizes that the host shares with the kernels whose work-items cooperate.
#pragma once

// These kernels' local arrays are made for this many work-items, and fit 16 KiB. Any smaller work-group does the same
// work in more steps.
#define MAX_GROUP_ITEMS 256

#define RADIX_BITS 8
#define RADIX_DIGITS (1 << RADIX_BITS)
// The maximum number of keys that one work-group sorts in local memory.
#define BITONIC_KEYS 1024
