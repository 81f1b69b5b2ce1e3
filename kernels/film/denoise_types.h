// The parameters of the denoiser's stages, and the G-buffer that they keep between pictures.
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
SHARED_STRUCT(DenoiseParams) {
    Viewpoint now;
    Viewpoint before;   // the view in which the history was made
    float4 moved;       // from the eye before to the eye now
    uint2 corner;       // in the film
    uint first_row;     // of the film, in the picture
    uint samples;       // the number that every pixel has
    float max_history;  // the maximum history length, in samples
    uint stride;        // between the taps of this level of the a-trous filter
    uint is_last;
    uint unused;
};

// One pixel of the G-buffer.
SHARED_STRUCT(GBufferTexel) {
    float4 light;     // the demodulated illumination; w is the history length in samples
    float4 position;  // relative to the eye; w is the distance, or 0 for a miss
    float4 normal;    // w is the variance of the light's luminance, or negative while there are too few samples to tell
};

SHARED_END
