// Rays and hits, laid out as in the files of `gnomon trace`.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

SHARED_STRUCT(RayRecord) {
    float4 origin;     // w is t_min
    float4 direction;  // w is t_max; distances are in lengths of this vector
};

SHARED_STRUCT(Hit) {
    float t;        // infinity for a miss
    float u;        // the weight of the second corner
    float v;        // and of the third
    int primitive;  // -1 for a miss
};

// A surface that a shadow ray went through.
SHARED_STRUCT(CrossingRecord) {
    Hit hit;
    float4 transmittance;  // of the surface, and of the glass since the one before; w is the t at which it is passed
};

SHARED_END
