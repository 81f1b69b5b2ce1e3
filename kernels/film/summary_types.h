// The faulty pixels of a film, and the range of its values.
#pragma once

#include "kernels/shared.h"

// In the order of PixelFault.
#define FAULT_NAN 0
#define FAULT_INFINITE 1
#define FAULT_UNWRITTEN 2
#define FAULT_KINDS 3

// The bits of memory that was poisoned before a kernel ran. They are a NaN that no device computes by itself.
#define UNWRITTEN 0xffffffffU

// The rows that one work-item of `summarize_film` takes.
#define SUMMARY_ROWS 32

SHARED_BEGIN

// It starts as zeros and only grows, so each minimum is stored with its bits flipped.
SHARED_STRUCT(SummaryRecord) {
    uint counts[FAULT_KINDS];
    uint flipped_first[FAULT_KINDS];  // the index in the film of the first pixel of each kind
    uint flipped_low[3];              // as `ordered_bits` gives them
    uint high[3];
    uint max_hit_count;
};

// Maps floats to integers that have the same order.
SHARED_FUNCTION uint ordered_bits(float value) {
    return as_uint(value) ^ (as_uint(value) >> 31 != 0 ? 0xffffffffU : 0x80000000U);
}

SHARED_FUNCTION float from_ordered_bits(uint bits) {
    return as_float(bits ^ (bits >> 31 != 0 ? 0x80000000U : 0xffffffffU));
}

// The sRGB colour that marks each kind: magenta, cyan and yellow. `channel` is 0, 1 or 2.
SHARED_FUNCTION float color_of_fault(uint kind, uint channel) {
    return channel == (kind == FAULT_NAN ? 1U : kind == FAULT_INFINITE ? 0U : 2U) ? 0.0f : 1.0f;
}

SHARED_END
