// Skins and morph targets, as the device holds them.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

// A vertex in the rest pose. Its lists of influences and morph shifts end where those of the next vertex start.
SHARED_STRUCT(RestVertex) {
    float4 position;
    float4 normal;
    uint vertex;  // the index of the vertex that it deforms into
    uint first_influence;
    uint first_shift;
    uint unused;
};

SHARED_STRUCT(Influence) {
    uint joint;
    float weight;
};

SHARED_STRUCT(MorphDelta) {
    float4 position;  // the bits of w are the index of its morph weight
    float4 normal;
};

SHARED_END
