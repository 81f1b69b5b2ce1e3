// Counts the faulty pixels in a rectangle of the film and, with `wants_range`, finds the range of the others. Each
// work-item takes a short column, which keeps the atomic operations few.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"

kernel void summarize_film(LAUNCH_PARAMETERS, uint start, uint film_width, uint rows, uint wants_range,
                           global const float4* restrict film, global SummaryRecord* restrict summary) {
    if (HAS_WORK) {
        uint counts[FAULT_KINDS] = {0};
        uint first[FAULT_KINDS] = {0};
        float3 low = INFINITY;
        float3 high = -INFINITY;
        uint max_hit_count = 0;
        for (uint row = ITEM.y * SUMMARY_ROWS; row < min(rows, (ITEM.y + 1) * SUMMARY_ROWS); ++row) {
            const uint index = start + row * film_width + ITEM.x;
            const float4 sum = film[index];
            const uint fault = fault_of(sum);
#pragma unroll
            for (uint kind = 0; kind < FAULT_KINDS; ++kind) {
                if (fault == kind && counts[kind]++ == 0) first[kind] = index;
            }
            if (fault == FAULT_UNWRITTEN || as_uint(sum.w) >> 8 == 0) continue;
            max_hit_count = max(max_hit_count, as_uint(sum.w) >> 8);
            if (fault != FAULT_KINDS) continue;
            low = fmin(low, sum.xyz);
            high = fmax(high, sum.xyz);
        }
#pragma unroll
        for (uint kind = 0; kind < FAULT_KINDS; ++kind) {
            if (counts[kind] == 0) continue;
            atomic_add(&summary->counts[kind], counts[kind]);
            atomic_max(&summary->flipped_first[kind], ~first[kind]);
        }
        if (wants_range && max_hit_count > 0) {
            const float lows[3] = {low.x, low.y, low.z};
            const float highs[3] = {high.x, high.y, high.z};
            for (uint channel = 0; channel < 3; ++channel) {
                atomic_max(&summary->flipped_low[channel], ~ordered_bits(lows[channel]));
                atomic_max(&summary->high[channel], ordered_bits(highs[channel]));
            }
            atomic_max(&summary->max_hit_count, max_hit_count);
        }
    }
    COUNT_COMPLETION;
}
