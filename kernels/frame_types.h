// What the passes of a frame are told.
#pragma once

#include "kernels/shared.h"

#define LIGHT_SUN 0
#define LIGHT_POINT 1
#define LIGHT_SPOT 2

#define ENVIRONMENT_SKY 0
#define ENVIRONMENT_UNIFORM 1

#define VIEW_SHADED 0
#define VIEW_DEPTH 1
#define VIEW_NORMAL 2
#define VIEW_SHADOW 3

#define TONE_MAP_NEUTRAL 0
#define TONE_MAP_FILMIC 1
#define TONE_MAP_NONE 2

SHARED_BEGIN

SHARED_STRUCT(Light) {
    float4 position;
    float4 direction;  // of unit length: toward a sun, or the way that another light shines
    float4 power;      // colour times intensity
    uint kind;
    float size;  // for a sun, 1 - cos of its angular radius
    float cos_inner;
    float cos_outer;
};

SHARED_STRUCT(Environment) {
    float4 color;  // times intensity
    float4 zenith;
    float4 toward_sun;
    uint kind;
    uint unused[3];
};

// One sample of a band of whole rows of the picture. The work-items are the band's pixels.
SHARED_STRUCT(Frame) {
    float4 eye;
    float4 forward;  // of unit length
    float4 right;    // one pixel's step, one unit ahead of the eye
    float4 down;
    Environment environment;
    uint2 picture;
    uint first_row;   // of the band, in the picture
    uint film_start;  // of the band, in the film's pixels
    uint sample;
    uint through_pixel_center;
    uint to_light_center;
    uint light_count;
    uint view;
    uint unused[3];
};

// How a film becomes a picture for the eye.
SHARED_STRUCT(Look) {
    uint view;
    uint tone_map;
    float gain;    // of the exposure
    uint samples;  // that every pixel of the film has
    float near;    // the range of distances that the depth view spreads its greys over
    float far;
};

SHARED_END
