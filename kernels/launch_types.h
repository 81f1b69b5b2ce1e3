// What the launcher tells every kernel, and what it gets back.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

SHARED_STRUCT(Launch) {
    uint2 origin;  // of this launch's piece of the work
    uint2 extent;  // of the whole work, without padding
    uint receipt;  // the one that this launch signs
    uint awaited;  // what the receipt before it reads if that launch ran to its end
};

SHARED_STRUCT(Receipt) {
    uint groups;  // that have finished
    uint tally;   // of whatever the kernel counts
};

SHARED_END
