// The parameters of a frame's passes.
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

// A film's AOVs (arbitrary output variables) are further sums for each pixel, whose samples are counted like the
// pixel's own.
#define AOV_ALBEDO 0
#define AOV_NORMAL 1
#define AOV_DEPTH 2
#define AOV_SQUARES 3  // the samples' squares, which give their variance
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

// The simple sky's radiances.
SHARED_STRUCT(SkyColors) {
    float4 zenith;
    float4 horizon;
    float4 ground;
    float4 glow;  // around the sun
};

SHARED_STRUCT(Environment) {
    float4 color;  // times intensity
    float4 zenith;
    float4 toward_sun;
    float4 ground;      // its colour, and in w its height
    float4 map_middle;  // the horizontal direction at the middle of an environment map
    SkyColors sky;
    uint kind;
    uint has_ground;
    uint2 map_size;
    uint has_suns_apart;  // the map's suns were extracted, and are among the frame's lights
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
    uint light_count;  // the last `picked_lamps` of them are not listed, but sampled from the light tree for each pixel
    uint view;
    uint highlight;      // the object to highlight, or ~0 for none
    float fixed_bias;    // a fixed offset for shadow rays; negative for none
    uint is_difference;  // a study's map shows the difference that some objects make
    float aperture;      // the lens's radius; only paths go through a lens
    float focus;         // the distance from the lens to the plane of focus
    uint taken;          // how many samples the film has
    uint hides_background;
    uint sky_rays;      // shadow rays to the sky, for each sample; with none, the environment casts no shadow
    uint unlit_sun;     // the light whose shadows unlit surfaces show, or NO_LIGHT
    float unlit_scale;  // scales the colours of unlit surfaces
    float near_clip;
    uint picked_lamps;
    uint shows_floor;   // in the background, in place of the sky's ground
    uint hides_ground;  // camera rays do not see the ground, as only its shadows are to show
    uint keeps_faults;  // NaN and infinity reach the film, since the kernels are edited and may be at fault
    uint has_section;
    uint unused[3];
};

// The parameters of the shadow catcher.
SHARED_STRUCT(Catcher) {
    uint rounds;          // shadow rays to each light, for each sample
    uint blocks_sky;      // if 0, the sky lights the ground whatever is in the way
    float softness;       // the minimum `size` of a sun
    uint queued_samples;  // of each pixel, in the first queue of paths; 0 in direct mode, which has one sample
};

// What the probe learns of a pixel's surface, and of one light there.
SHARED_STRUCT(ProbeRecord) {
    float4 position;  // w is the distance from the eye
    float4 normal;    // w is 1 on a back face
    float4 shading;   // w is the primitive
    float4 offset;    // from the surface to the shadow ray's origin; w is the distance to the light
    uint verdict;     // as far as it is known without traversal, so only the ground can have blocked the light
    int instance;
    float irradiance;  // unshadowed
    uint unused;
};

SHARED_END
