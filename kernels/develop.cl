// Turns a film into the picture on the screen or in a PNG file. TO_IMAGE picks the kind of target.
#include "kernels/film.h"
#include "kernels/launch.h"
#include "kernels/tone.h"

#if TO_IMAGE
#define TARGET_PARAMETER write_only image2d_t target
#define WRITE_TARGET(color) write_imagef(target, convert_int2(ITEM), convert_float4(color) * (1.0f / 255))
#else
#define TARGET_PARAMETER global uchar4* restrict target
#define WRITE_TARGET(color) target[ITEM_INDEX] = (color)
#endif

// In sRGB.
INLINE float3 color_for(const Look* look, float3 value) {
    switch (look->view) {
        case VIEW_DEPTH:
            return value.x < INFINITY ? 1 - 0.85f * saturate(log(value.x / look->near) / log(look->far / look->near))
                                      : 0;
        case VIEW_NORMAL: return 0.5f + 0.5f * value;
        case VIEW_SHADOW: return value;
        default: return to_srgb(tone_map(look->gain * value, look->tone_map));
    }
}

kernel void develop(LAUNCH_PARAMETERS, Look look, global const float4* restrict film, TARGET_PARAMETER) {
    if (HAS_WORK) {
        const float3 color = color_for(&look, mean_of(film[ITEM_INDEX], look.samples));
        WRITE_TARGET(convert_uchar4(fmin(fmax((float4)(color, 1), 0.0f), 1.0f) * 255 + 0.5f));
    }
    SIGN_RECEIPT;
}
