// Batcher's bitonic sorting network, in one work-group. Equal keys are ordered by their original index, which makes the
// sort stable.
#include "kernels/common/group.h"

// `padded` is a power of two, at least 2 and at least `count`.
kernel void bitonic_sort(LAUNCH_PARAMETERS, global const ulong* keys, global const uint* values, uint count,
                         uint padded, global ulong* sorted_keys, global uint* sorted_values) {
    local ulong local_keys[BITONIC_KEYS];
    local uint source_indices[BITONIC_KEYS];
    const uint entries = INPUT_IS_COMPLETE ? count : 0;
    FOR_EACH (i, padded) {
        local_keys[i] = i < entries ? keys[i] : ULONG_MAX;
        source_indices[i] = i;
    }
    for (uint run = 2; run <= padded; run *= 2) {
        for (uint stride = run / 2; stride > 0; stride /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            FOR_EACH (pair, padded / 2) {
                const uint low = 2 * pair - (pair & (stride - 1));
                const uint high = low + stride;
                const ulong key = local_keys[low];
                const uint source_index = source_indices[low];
                const bool is_descending =
                    key > local_keys[high] || (key == local_keys[high] && source_index > source_indices[high]);
                if (is_descending == ((low & run) == 0)) {
                    local_keys[low] = local_keys[high];
                    source_indices[low] = source_indices[high];
                    local_keys[high] = key;
                    source_indices[high] = source_index;
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, entries) {
        sorted_keys[i] = local_keys[i];
        sorted_values[i] = values[source_indices[i]];
    }
    COUNT_COMPLETION;
}
