// One pass of a stable radix sort. The table is a histogram: for each digit, how often each tile has it. After a prefix
// sum it holds the offsets that those keys are scattered to.
#include "kernels/common/group.h"

#define TABLE_ENTRY(digit) ((digit) * (launch.extent.x / LANES) + TILE)

INLINE uint digit_of(ulong key, uint shift) {
    return (uint)(key >> shift) % RADIX_DIGITS;
}

kernel void count_digits(LAUNCH_PARAMETERS, global const ulong* keys, uint count, uint tile_size, uint shift,
                         global uint* table) {
    local uint counts[RADIX_DIGITS];
    const uint entries = ENTRIES_IN_TILE(count, tile_size);
    FOR_EACH (digit, RADIX_DIGITS) counts[digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, entries) atomic_inc(&counts[digit_of(keys[TILE * tile_size + i], shift)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (digit, RADIX_DIGITS) table[TABLE_ENTRY(digit)] = counts[digit];
    COUNT_COMPLETION;
}

// Finds the offset at which this tile's keys of each digit go. If the table is not scanned, each work-group sums it for
// itself.
INLINE void find_digit_offsets(Launch launch, global const uint* table, uint is_scanned, local GroupScan* scan,
                               local uint* offsets) {
    const uint tiles = is_scanned ? 0 : launch.extent.x / LANES;
    FOR_EACH (digit, RADIX_DIGITS) {
        uint before = is_scanned ? table[TABLE_ENTRY(digit)] : 0;
        uint total = 0;
        for (uint tile = 0; tile < tiles; ++tile) {
            if (tile == TILE) before = total;
            total += table[digit * tiles + tile];
        }
        offsets[digit] = before;
        scan->values[digit] = total;
    }
    scan_in_group(scan, RADIX_DIGITS);
    FOR_EACH (digit, RADIX_DIGITS) offsets[digit] += scan->values[digit];
}

// Scatters the keys, one for each work-item at a time. Every work-item sets its bit in the mask of its digit, and the
// bits below its own give its key's rank.
kernel void move_by_digit(LAUNCH_PARAMETERS, global const ulong* keys, global const uint* values, uint count,
                          uint tile_size, uint shift, global const uint* table, uint is_scanned,
                          global ulong* moved_keys, global uint* moved_values) {
    local GroupScan scan;
    local uint offsets[RADIX_DIGITS];
    local uint masks[MAX_GROUP_ITEMS / 32][RADIX_DIGITS];
    const uint words = (LANES + 31) / 32;
    const uint entries = ENTRIES_IN_TILE(count, tile_size);
    find_digit_offsets(launch, table, is_scanned, &scan, offsets);
    FOR_EACH (digit, RADIX_DIGITS) {
        for (uint word = 0; word < words; ++word) masks[word][digit] = 0;
    }
    for (uint done = 0; done < tile_size; done += LANES) {
        const bool has_key = done + LANE < entries;
        const uint index = TILE * tile_size + done + LANE;
        const ulong key = has_key ? keys[index] : 0;
        const uint value = has_key ? values[index] : 0;
        const uint digit = digit_of(key, shift);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (has_key) atomic_or(&masks[LANE / 32][digit], 1U << LANE % 32);
        barrier(CLK_LOCAL_MEM_FENCE);
        uint same_digit = 0;
        uint rank = popcount(masks[LANE / 32][digit] & ((1U << LANE % 32) - 1));
        for (uint word = 0; word < words; ++word) {
            if (word == LANE / 32) rank += same_digit;
            same_digit += popcount(masks[word][digit]);
        }
        if (has_key) {
            moved_keys[offsets[digit] + rank] = key;
            moved_values[offsets[digit] + rank] = value;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (has_key && rank == 0) {
            offsets[digit] += same_digit;
            for (uint word = 0; word < words; ++word) masks[word][digit] = 0;
        }
    }
    COUNT_COMPLETION;
}
