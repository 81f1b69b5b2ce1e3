// What the launcher tells every kernel, and what it gets back.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

SHARED_STRUCT(Launch) {
    uint2 origin;  // of this launch's tile of the work
    uint2 extent;  // of the whole work, without padding
    uint counter;  // the one that this launch counts on
    uint awaited;  // what the counter before it reads if that launch ran to its end
};

SHARED_STRUCT(CompletionCounter) {
    uint groups;  // that have finished
    uint tally;   // of whatever the kernel counts
};

SHARED_END
