// The views, and how a film becomes a picture for the eye.
#pragma once

#include "kernels/shared.h"

#define VIEW_SHADED 0
#define VIEW_SHADOW 1
#define VIEW_REASON 2
#define VIEW_BLOCKER 3
#define VIEW_BLOCKER_DISTANCE 4
#define VIEW_SELF_SHADOW 5
#define VIEW_SHADOW_COST 6
#define VIEW_SUN_HOURS 7
#define VIEW_DISAGREE 8
#define VIEW_LIGHT 9
#define VIEW_DEPTH 10
#define VIEW_POSITION 11
#define VIEW_NORMAL 12
#define VIEW_GEOMETRIC_NORMAL 13
#define VIEW_UV 14
#define VIEW_OBJECT 15
#define VIEW_BACK_FACES 16
#define VIEW_STEPS 17
#define VIEW_IMBALANCE 18
#define VIEW_SKY 19
#define VIEW_IRRADIATION 20
#define VIEW_KERNEL 21
#define VIEW_EARLIER_KERNEL 22
#define VIEW_WATCH 23

#define VERDICT_LIT 0
#define VERDICT_BLOCKED 1
#define VERDICT_FACES_AWAY 2
#define VERDICT_OUTSIDE_CONE 3

#define TONE_MAP_NEUTRAL 0
#define TONE_MAP_FILMIC 1
#define TONE_MAP_NONE 2

#define PALETTE_LIGHT 0       // exposed and tone-mapped
#define PALETTE_RAMP 1        // the stops, spread from `low` to `high`
#define PALETTE_LOG_RAMP 2    // the same, by ratio
#define PALETTE_CATEGORIES 3  // the value picks a stop
#define PALETTE_NUMBERS 4     // a colour of its own for each number
#define PALETTE_VECTOR 5      // each channel from `low` to `high`
#define PALETTE_REPEATING 6   // each channel's fraction
#define PALETTE_DIVERGING 7   // a ramp from below 0 to above, and 0 itself has no value
#define PALETTE_ANY_RAMP 8    // a ramp on which negative values count too

#define PALETTE_STOPS 5

SHARED_BEGIN

// Colours are sRGB.
SHARED_STRUCT(Look) {
    float4 stops[PALETTE_STOPS];
    float4 no_value;    // for a surface whose value is negative or infinite
    float4 background;  // where nothing was hit
    float4 low;
    float4 high;
    uint palette;
    uint tone_map;
    float gain;           // of the exposure
    float relief;         // how much of the surfaces' shape shows through the colours
    uint2 corner;         // the corner of the rectangle, in the film and the target
    uint width;           // of the film and the target
    uint samples;         // the number that every pixel has
    uint is_transparent;  // where nothing was hit
    uint has_shadows;     // whether the shadow catcher has run
    uint has_outlines;    // whether a section's cut is outlined
    uint bands;           // of one colour each, into which a ramp is cut; or 0
    uint has_alpha;       // whether the alpha has a layer of its own
    uint marks_faults;    // whether NaN, infinite and unwritten pixels are marked
    uint unused[2];
};

// Neighbouring numbers are a golden section of the hue circle apart. `channel` is 0, 1 or 2.
SHARED_FUNCTION float color_of_number(uint number, uint channel) {
    const float hue = (float)((number * 40503U + channel * 21845U + 9000U) & 0xffffU) / 65536;
    return 0.25f + 0.12f * (float)(number % 3) + fabs(hue - 0.5f);
}

SHARED_END
