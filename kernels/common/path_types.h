// What the stages of path tracing hand to each other.
#pragma once

#include "kernels/shared.h"

#define SAMPLING_BOTH 0
#define SAMPLING_LIGHTS 1
#define SAMPLING_BSDF 2

// The albedo table has layers of so many cosines by so many roughnesses.
#define ALBEDO_SIDE 32
#define LAYER_OF_MIRROR 0
#define LAYER_OF_GRAZING 1
#define FIRST_GLASS_LAYER 2
#define GLASS_LAYERS 33

// An environment map starts with the mean radiance on a surface that faces +X, -X, +Y, -Y, +Z and -Z of its own,
// and then the same without its suns. The w of a texel is 0 where it is part of a sun, and else 1.
#define MAP_SIDES 6
#define MAP_FILLS (2 * MAP_SIDES)

SHARED_BEGIN

// It travels beside its ray, at the same place in a queue.
SHARED_STRUCT(Path) {
    float4 throughput;  // w is the pdf of the ray's direction, and its sign a flag; see path_state.h
    uint4 media;        // that the ray is inside; w numbers its pixel
};

SHARED_STRUCT(QueueLengths) {
    uint paths;
    uint shadows;
};

// A triangle or a sphere, or the triangles of one part of an instance, which have a CDF of their own by stored area.
// Their list is in the order of instance and then primitive.
SHARED_STRUCT(Emitter) {
    uint primitive;
    int instance;
    uint count;
    uint cdf_start;
    uint place;  // in their tree
    float area;
};

SHARED_STRUCT(Bounce) {
    uint2 map_cells;  // the grid over the environment map from which directions are sampled
    float map_luminance;
    uint width;  // of the frame's rectangle
    uint depth;  // how many surfaces the paths have met before
    uint bounces;
    uint sampling;
    float clamp;  // infinite for none
    uint emitter_count;
    uint area;  // of the rectangle. A path's pixel counts on by so many for each later sample
};

SHARED_END
