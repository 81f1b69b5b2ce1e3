// What the stages of the wavefront path tracer hand to each other.
#pragma once

#include "kernels/shared.h"

// How paths find light: by multiple importance sampling (MIS) of both strategies, by next-event estimation alone, or by
// BSDF sampling alone.
#define SAMPLING_BOTH 0
#define SAMPLING_LIGHTS 1
#define SAMPLING_BSDF 2

// Clear glass uses up none of a path's bounces, at this many vertices. A path stores their number above the bits of its
// index in the first queue.
#define MAX_FREE_VERTICES 255
#define PATH_INDEX_BITS 24

// Each layer of the albedo table has this many cosines by this many roughnesses.
#define ALBEDO_SIDE 32
#define LAYER_OF_MIRROR 0
#define LAYER_OF_GRAZING 1
#define FIRST_GLASS_LAYER 2
#define GLASS_LAYERS 33

// An environment map starts with two ambient cubes: the mean radiance on a surface that faces +X, -X, +Y, -Y, +Z and -Z
// in the map's space, and then the same without the map's suns. The w of a texel is 0 where it is part of a sun, and
// else 1.
#define AMBIENT_CUBE_FACES 6
#define MAP_AMBIENT_TEXELS (2 * AMBIENT_CUBE_FACES)

SHARED_BEGIN

// A path's state. It has the same index in its queue as its ray has.
SHARED_STRUCT(Path) {
    float4 throughput;  // w is the pdf of the ray's direction, and its sign a flag; see path_state.h
    uint4 media;        // the media that the ray is inside; w is the path's index, and the number of free vertices
};

SHARED_STRUCT(QueueLengths) {
    uint paths;
    uint shadows;
};

// An emissive triangle or sphere, or the emissive triangles of one part of an instance, which have a CDF of their own
// by object-space area. Emitters are sorted by instance and then by primitive.
SHARED_STRUCT(Emitter) {
    uint primitive;
    int instance;
    uint count;
    uint cdf_start;
    uint leaf_index;  // its leaf's index in the emitters' light tree
    float area;
};

SHARED_STRUCT(Bounce) {
    uint2 map_cells;  // the grid over the environment map from which directions are sampled
    uint2 size;       // of the frame's rectangle
    uint samples;     // of each of its pixels
    float map_luminance;
    uint depth;  // how many surfaces the paths have hit before, clear glass included
    uint bounces;
    uint sampling;
    float clamp;  // the firefly clamp; infinite for none
    uint emitter_count;
    uint unused;
};

SHARED_END
