// What the sun path learns about each of its rays.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

#define MAX_OCCLUDERS 16

SHARED_STRUCT(OccluderRecord) {
    float transmittance;
    uint count;  // of the entries below
    // The objects on the ray, each once. The one that stops it comes first, and the others follow by distance.
    uint objects[MAX_OCCLUDERS];
    float transmittances_without[MAX_OCCLUDERS];  // each without that one object
};

SHARED_END
