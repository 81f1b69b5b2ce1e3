// What the launcher tells every kernel, and what it gets back.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

SHARED_STRUCT(Launch) {
    uint2 origin;  // of this launch's tile of the work
    uint2 extent;  // of the whole work, without padding
    uint counter;  // the index of this launch's completion counter
    uint awaited;  // the value of the previous launch's counter if that launch ran to its end
};

SHARED_STRUCT(CompletionCounter) {
    uint groups;  // work-groups that have finished
    uint tally;   // the sum of whatever the kernel counts, such as rays
};

SHARED_END
