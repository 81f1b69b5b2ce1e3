// Tone mapping and false colour: turns a rectangle of a film into the picture on the screen or in a PNG file. TO_IMAGE
// picks the kind of target.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"
#include "kernels/film/tone.h"

#if TO_IMAGE
#define TARGET_PARAMETER write_only image2d_t target
#define WRITE_TARGET(at, index, color) write_imagef(target, convert_int2(at), convert_float4(color) * (1.0f / 255))
#else
#define TARGET_PARAMETER global uchar4* restrict target
#define WRITE_TARGET(at, index, color) target[index] = (color)
#endif

// `position` runs from 0 to the last stop. No stop is indexed by a variable, which would move `look` out of registers.
INLINE float3 sample_ramp(const Look* look, float position) {
    float3 color = look->stops[0].xyz;
#pragma unroll
    for (int i = 1; i < PALETTE_STOPS; ++i) color = mix(color, look->stops[i].xyz, saturate(position - (i - 1)));
    return color;
}

INLINE bool has_value(const Look* look, float value) {
    if (look->palette == PALETTE_ANY_RAMP) return true;
    return look->palette == PALETTE_DIVERGING ? fabs(value) > 0 : value >= 0 && value < INFINITY;
}

INLINE float3 color_of_value(const Look* look, float value) {
    if (!has_value(look, value)) return look->no_value.xyz;
    const float last = PALETTE_STOPS - 1;
    const float fraction = (value - look->low.x) / (look->high.x - look->low.x);
    if (look->bands > 0) return sample_ramp(look, last * floor(fraction * look->bands) / (look->bands - 1));
    const uint number = value;
    switch (look->palette) {
        case PALETTE_ANY_RAMP:
        case PALETTE_RAMP: return sample_ramp(look, last * fraction);
        case PALETTE_LOG_RAMP:
            return sample_ramp(look, last * log(value / look->low.x) / log(look->high.x / look->low.x));
        case PALETTE_CATEGORIES: return sample_ramp(look, value);
        default: return (float3)(color_of_number(number, 0), color_of_number(number, 1), color_of_number(number, 2));
    }
}

// Returns a pixel's colour in sRGB.
INLINE float3 color_for(const Look* look, float4 mean) {
    if (look->palette == PALETTE_LIGHT) return to_srgb(tone_map(look->gain * mean.xyz, look->tone_map));
    if (mean.w == 0) return look->background.xyz;
    if (look->palette == PALETTE_VECTOR) return (mean.xyz - look->low.xyz) / (look->high.xyz - look->low.xyz);
    if (look->palette == PALETTE_REPEATING) return mean.xyz - floor(mean.xyz);
    // Numbers are read off a band's colour, so shading must not alter it.
    const float relief = look->bands > 0 && has_value(look, mean.x) ? 0 : look->relief;
    return color_of_value(look, mean.x) * (1 - relief * (1 - mean.y));
}

// Stripes tell a mark from a picture of the same colour.
INLINE float3 mark_of(uint fault, uint2 at) {
    const float3 color = (float3)(color_of_fault(fault, 0), color_of_fault(fault, 1), color_of_fault(fault, 2));
    return (at.x + at.y) % 8 < 6 ? color : 0.6f * color;
}

kernel void develop(LAUNCH_PARAMETERS, Look look, global const float4* restrict film,
                    global const float4* restrict shadows, global const float4* restrict outlines,
                    global const float4* restrict own_alpha, TARGET_PARAMETER) {
    if (HAS_WORK) {
        const uint2 at = look.corner + ITEM;
        const uint index = at.y * look.width + at.x;
        const float4 sum = film[index];
        float4 mean = mean_of(sum, look.samples);
        float alpha = look.is_transparent ? mean.w : 1;
        if (look.has_alpha) alpha = saturate(mean_of(own_alpha[index], look.samples).x);
        if (look.has_shadows) {
            const float4 caught = shadows[index];
            const float3 shadow = caught.xyz / fmax((float)(as_uint(caught.w) >> 8), 1.0f);
            if (look.is_transparent) {
                // Viewers blend in sRGB, so this darkens what lies behind by as much as the shadow would.
                if (shadow.x > 0) alpha += (1 - alpha) * (1 - to_srgb(1 - shadow).x);
            } else {
                mean = with_w(mean.xyz - (1 - mean.w) * shadow, mean.w);
            }
        }
        // The film's colour is premultiplied by alpha, and PNG wants straight alpha.
        if (look.palette == PALETTE_LIGHT && alpha > 0 && alpha < 1) mean = with_w(mean.xyz / alpha, alpha);
        float3 color = color_for(&look, mean);
        const float outline_coverage = look.has_outlines ? mean_of(outlines[index], look.samples).w : 0;
        if (outline_coverage > 0) {
            alpha += (1 - alpha) * outline_coverage;
            color = mix(color, (float3)(0.04f), outline_coverage / alpha);
        }
        if (look.marks_faults && fault_of(sum) != FAULT_KINDS) {
            color = mark_of(fault_of(sum), at);
            alpha = 1;
        }
        WRITE_TARGET(at, index, convert_uchar4(fmin(fmax(with_w(color, alpha), 0.0f), 1.0f) * 255 + 0.5f));
    }
    COUNT_COMPLETION;
}
