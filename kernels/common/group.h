// For kernels in which a work-group, of any size up to MAX_GROUP_ITEMS, works on one tile of a list. A work-group that
// must do nothing gets an empty tile, so that no barrier is under a condition.
#include "kernels/common/group_types.h"
#include "kernels/common/launch.h"

#define LANE ((uint)get_local_id(0))
#define LANES ((uint)get_local_size(0))
#define TILE (ITEM.x / LANES)

// A loop over the indices below `count`, strided across the work-group.
#define FOR_EACH(index, count) for (uint index = LANE; index < (count); index += LANES)

// How many entries of a list lie in this work-group's tile.
#define ENTRIES_IN_TILE(count, tile_size) \
    (INPUT_IS_COMPLETE ? min(sub_sat(count, TILE * (tile_size)), (uint)(tile_size)) : 0)

// The values that one work-item scans serially. The count is odd, which avoids bank conflicts in local memory.
#define SCAN_RUN 17

typedef struct {
    uint values[MAX_GROUP_ITEMS];
    uint run_sums[MAX_GROUP_ITEMS / SCAN_RUN + 1];
} GroupScan;

INLINE uint sum_of_runs(local const GroupScan* scan, uint runs) {
    uint sum = 0;
    for (uint run = 0; run < runs; ++run) sum += scan->run_sums[run];
    return sum;
}

// An exclusive prefix sum: replaces each of the first `count` values by the sum of those before it, and returns the sum
// of all. It begins and ends with a barrier.
INLINE uint scan_in_group(local GroupScan* scan, uint count) {
    const uint runs = (count + SCAN_RUN - 1) / SCAN_RUN;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (run, runs) {
        uint sum = 0;
        for (uint i = run * SCAN_RUN; i < min((run + 1) * SCAN_RUN, count); ++i) {
            const uint value = scan->values[i];
            scan->values[i] = sum;
            sum += value;
        }
        scan->run_sums[run] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, count) scan->values[i] += sum_of_runs(scan, i / SCAN_RUN);
    const uint total = sum_of_runs(scan, runs);
    barrier(CLK_LOCAL_MEM_FENCE);
    return total;
}

INLINE uint sum_in_group(local GroupScan* scan, global const uint* values, uint count) {
    uint sum = 0;
    FOR_EACH (i, count) sum += values[i];
    scan->values[LANE] = sum;
    return scan_in_group(scan, LANES);
}
