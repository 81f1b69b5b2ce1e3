// Rays, laid out as in the files of `gnomon trace`, and their hits.
#pragma once

#include "kernels/shared.h"

// The instance of a hit on a baked primitive, which is stored in world space.
#define NO_INSTANCE (-1)

// A ray that is computed in single precision may start this many roundings of its coordinates away from its surface.
#define ORIGIN_ROUNDINGS 3

SHARED_BEGIN

SHARED_STRUCT(RayRecord) {
    float4 origin;     // w is t_min
    float4 direction;  // w is t_max; distances are in lengths of this vector
};

// Without TWO_LEVEL, a buffer of hits holds only the first four words of each.
SHARED_STRUCT(Hit) {
    float t;        // infinity for a miss
    float u;        // the barycentric weight of the second vertex
    float v;        // and of the third
    int primitive;  // as stored; -1 for a miss
    int instance;
};

// A surface that a shadow ray went through.
SHARED_STRUCT(CrossingRecord) {
    float4 transmittance;  // of the surface, and of the medium since the last one; w is the t beyond it
    Hit hit;
    uint unused[3];
};

SHARED_END
