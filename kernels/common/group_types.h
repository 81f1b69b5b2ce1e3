// Sizes that kernels whose items work together share with their launches.
#pragma once

// Their local arrays are made for so many items, and fit 16 KiB. Any smaller group does the same work in more steps.
#define MOST_GROUP_ITEMS 256

#define RADIX_BITS 8
#define RADIX_DIGITS (1 << RADIX_BITS)
// The most keys that one group sorts in local memory.
#define BITONIC_KEYS 1024
