// Batcher's sorting network in one group. Equal keys are ordered by where they came from, which makes it stable.
#include "kernels/common/group.h"

// `padded` is a power of two, at least 2 and at least `count`.
kernel void bitonic_sort(LAUNCH_PARAMETERS, global const ulong* keys, global const uint* values, uint count,
                         uint padded, global ulong* sorted_keys, global uint* sorted_values) {
    local ulong held[BITONIC_KEYS];
    local uint origins[BITONIC_KEYS];
    const uint entries = INPUT_IS_WHOLE ? count : 0;
    FOR_EACH (i, padded) {
        held[i] = i < entries ? keys[i] : ULONG_MAX;
        origins[i] = i;
    }
    for (uint run = 2; run <= padded; run *= 2) {
        for (uint gap = run / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            FOR_EACH (pair, padded / 2) {
                const uint low = 2 * pair - (pair & (gap - 1));
                const uint high = low + gap;
                const ulong key = held[low];
                const uint origin = origins[low];
                const bool falls = key > held[high] || (key == held[high] && origin > origins[high]);
                if (falls == ((low & run) == 0)) {
                    held[low] = held[high];
                    origins[low] = origins[high];
                    held[high] = key;
                    origins[high] = origin;
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, entries) {
        sorted_keys[i] = held[i];
        sorted_values[i] = values[origins[i]];
    }
    COUNT_COMPLETION;
}
