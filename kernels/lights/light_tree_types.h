// A binary tree over lamps, or over emissive surfaces.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

// Its first child follows it, and its second follows all that is below the first. A light's place is the number of
// leaves before its own.
SHARED_STRUCT(LightNode) {
    float4 sphere;  // holds its lights
    float4 cone;    // holds every direction in which they shine: an axis, and the cosine of the angle from it
    float intensity;
    uint leaves;
    uint light;     // of a leaf
    uint has_area;  // any of its lights, so that a ray can meet it
};

SHARED_END
