// An exclusive prefix sum in two steps. There are few enough tiles for each work-group to add up the sums of the tiles
// before its own.
#include "kernels/common/group.h"

kernel void sum_tiles(LAUNCH_PARAMETERS, global const uint* values, uint count, uint tile_size, global uint* sums) {
    local GroupScan scan;
    const uint sum = sum_in_group(&scan, values + TILE * tile_size, ENTRIES_IN_TILE(count, tile_size));
    if (HAS_WORK && LANE == 0) sums[TILE] = sum;
    COUNT_COMPLETION;
}

kernel void scan_tiles(LAUNCH_PARAMETERS, global uint* values, uint count, uint tile_size, global const uint* sums) {
    local GroupScan scan;
    const uint before_tile = sum_in_group(&scan, sums, INPUT_IS_COMPLETE ? TILE : 0);

    global uint* tile = values + TILE * tile_size;
    const uint run = (tile_size + LANES - 1) / LANES;
    const uint end = min((LANE + 1) * run, ENTRIES_IN_TILE(count, tile_size));
    uint run_sum = 0;
    for (uint i = LANE * run; i < end; ++i) run_sum += tile[i];
    scan.values[LANE] = run_sum;
    scan_in_group(&scan, LANES);

    uint sum = before_tile + scan.values[LANE];
    for (uint i = LANE * run; i < end; ++i) {
        const uint value = tile[i];
        tile[i] = sum;
        sum += value;
    }
    COUNT_COMPLETION;
}
