// What the stages of the denoiser are told, and what they keep.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

// A camera and its picture, as in a frame.
SHARED_STRUCT(Viewpoint) {
    float4 forward;
    float4 right;
    float4 down;
    uint2 picture;
    uint is_parallel;
    uint unused;
};

// One rectangle of a film, whose pixels are the work-items.
SHARED_STRUCT(Denoising) {
    Viewpoint now;
    Viewpoint before;  // of the history
    float4 moved;      // from the eye before to the eye now
    uint2 corner;      // in the film
    uint first_row;    // of the film, in the picture
    uint samples;      // that every pixel has
    float memory;      // the most samples that the history may count for
    uint stride;       // between the pixels that are mixed
    uint is_last;
    uint unused;
};

// What a pixel sees.
SHARED_STRUCT(Seen) {
    float4 light;     // without the surface's colour; w is how many samples it stands for
    float4 position;  // from the eye; w is the distance, or 0 for nothing
    float4 normal;    // w is the variance of the light's luminance, or negative while there are too few samples to tell
};

SHARED_END
