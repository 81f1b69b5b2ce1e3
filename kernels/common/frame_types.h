// What the passes of a frame are told.
#pragma once

#include "kernels/view_types.h"

// In the order of LightKind.
#define LIGHT_SUN 0
#define LIGHT_POINT 1
#define LIGHT_SPOT 2
#define LIGHT_SPHERE 3
#define LIGHT_RECTANGLE 4
#define LIGHT_KINDS 5

#define ENVIRONMENT_SKY 0
#define ENVIRONMENT_UNIFORM 1
#define ENVIRONMENT_MAP 2

// A film's AOVs are so many more sums for each pixel, all counted like the pixel itself.
#define AOV_ALBEDO 0
#define AOV_NORMAL 1
#define AOV_DEPTH 2
#define AOV_SQUARES 3  // of the samples, which give their variance
#define AOV_COUNT 4

#define NO_LIGHT 0xffffffffU

// The primitive of a hit on the ground plane, which is in no tree.
#define GROUND 0x7fffffff

SHARED_BEGIN

SHARED_STRUCT(Light) {
    float4 position;
    float4 direction;  // of unit length: toward a sun, or the way that another light shines
    float4 power;      // colour times intensity
    float4 width;      // a rectangle's sides
    float4 height;
    uint kind;
    float size;  // 0 for a hard light; a sphere's radius; for a sun, 1 - cos of its angular radius
    float cos_inner;
    float cos_outer;  // for a sun, 1 once it has set
};

SHARED_STRUCT(Environment) {
    float4 color;  // times intensity
    float4 zenith;
    float4 toward_sun;
    float4 ground;      // its colour, and in w its height
    float4 map_middle;  // the level direction at the middle of a map
    uint kind;
    uint has_ground;
    uint2 map_size;
    uint has_suns_apart;  // the map's suns are among the frame's lights
    uint unused[3];
};

// One sample of a rectangle of the picture, whose pixels are the work-items.
SHARED_STRUCT(Frame) {
    float4 eye;
    float4 forward;  // of unit length
    float4 right;    // one pixel's step: one unit ahead of the eye, or anywhere if the rays are parallel
    float4 down;
    float4 section;  // a plane's normal, and in w its value at the origin. Where it is above 0, the eye sees nothing
    Environment environment;
    uint2 picture;
    uint2 corner;     // of the rectangle, in the picture
    uint film_start;  // of the rectangle, in the film's pixels
    uint film_width;
    uint is_parallel;
    uint sample;
    uint through_pixel_center;
    uint to_light_center;
    uint first_light;
    uint light_count;  // of which the last `picked_lamps` are not listed, but picked anew for each pixel
    uint view;
    uint highlight;      // an object, or all ones
    float fixed_bias;    // negative for none
    uint is_difference;  // of a study's map
    float aperture;      // the lens's radius; only paths go through a lens
    float focus;         // how far ahead of it things are sharp
    uint taken;          // how many samples the film has
    uint hides_background;
    uint sky_rays;      // for each sample; with none, the environment casts no shadow
    uint unlit_sun;     // the light whose shadows unlit surfaces show, or NO_LIGHT
    float unlit_scale;  // of their colours
    float near_clip;
    uint picked_lamps;
    uint shows_floor;   // in the background, in place of the sky's ground
    uint hides_ground;  // from the eye, as only its shadows are to show
    uint unused;
};

// How the ground of a frame catches shadows.
SHARED_STRUCT(Catcher) {
    uint rounds;      // of rays to each light, for each sample
    uint blocks_sky;  // or else the sky lights the ground whatever is in the way
    float softness;   // the least size of a sun
    uint is_queue;    // whether the eye's hits lie as the first queue of paths has them, from `first` on
    uint first;
    uint unused[3];
};

// What the probe learns of a pixel's surface, and of one light there.
SHARED_STRUCT(ProbeRecord) {
    float4 position;  // w is the distance from the eye
    float4 normal;    // w is 1 on a back face
    float4 shading;   // w is the primitive
    float4 offset;    // of the shadow ray's start; w is the distance to the light
    uint verdict;     // as far as it is known without a ray; only the ground blocks that way
    int instance;
    float irradiance;  // were nothing in the way
    uint unused;
};

SHARED_END
