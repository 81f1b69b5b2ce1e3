// Skins and morphs, as the device holds them.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

// Its lists end where those of the next one start.
SHARED_STRUCT(RestVertex) {
    float4 position;
    float4 normal;
    uint vertex;  // that it becomes
    uint first_influence;
    uint first_shift;
    uint unused;
};

SHARED_STRUCT(Influence) {
    uint joint;
    float weight;
};

SHARED_STRUCT(MorphShift) {
    float4 position;  // the bits of w number its weight
    float4 normal;
};

SHARED_END
