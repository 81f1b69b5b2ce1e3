// The light tree: a binary BVH over lamps, or over emissive surfaces.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

// Nodes are in depth-first order: the first child follows its parent, and the second follows the first child's subtree.
// A light's leaf index is the number of leaves before its own.
SHARED_STRUCT(LightNode) {
    float4 sphere;  // the bounding sphere of its lights
    float4 cone;    // bounds their directions of emission: an axis, and the cosine of the angle from it
    float intensity;
    uint leaves;
    uint light;     // the light's index, in a leaf
    uint has_area;  // whether any of its lights has an area, so that a ray can hit it
};

SHARED_END
