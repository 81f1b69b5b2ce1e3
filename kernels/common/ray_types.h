// Rays, laid out as in the files of `gnomon trace`, and their hits.
#pragma once

#include "kernels/shared.h"

// What a hit has for an instance if it is on a primitive that lies in the world as it is stored.
#define NO_INSTANCE (-1)

SHARED_BEGIN

SHARED_STRUCT(RayRecord) {
    float4 origin;     // w is t_min
    float4 direction;  // w is t_max; distances are in lengths of this vector
};

// Without TWO_LEVEL, a buffer of hits holds only the first four words of each.
SHARED_STRUCT(Hit) {
    float t;        // infinity for a miss
    float u;        // the weight of the second corner
    float v;        // and of the third
    int primitive;  // as stored; -1 for a miss
    int instance;
};

// A surface that a shadow ray went through.
SHARED_STRUCT(CrossingRecord) {
    float4 transmittance;  // of the surface, and of the glass since the one before; w is the t at which it is passed
    Hit hit;
    uint unused[3];
};

SHARED_END
