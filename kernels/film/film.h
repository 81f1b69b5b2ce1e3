// The film is the accumulation buffer: each pixel holds the sum of its samples. The bits of its w count the samples
// taken, in the low byte, and above that the samples that hit something.
#include "kernels/common/frame_types.h"
#include "kernels/common/math.h"
#include "kernels/film/summary_types.h"

INLINE uint film_index(const Frame* frame, uint2 item) {
    return frame->film_start + item.y * frame->film_width + item.x;
}

INLINE global float4* film_pixel(global float4* film, const Frame* frame, uint2 item) {
    return film + film_index(frame, item);
}

// Adding one sample twice does no harm, so work that the driver cut short can simply be done again.
INLINE void add_to_film(global float4* pixel, uint taken, float3 value, bool hit) {
    const float4 before = taken == 0 ? (float4)(0) : *pixel;
    const uint counts = as_uint(before.w);
    if ((counts & 255) != (taken & 255)) return;
    *pixel = with_w(before.xyz + value, as_float(((counts >> 8) + hit) << 8 | ((taken + 1) & 255)));
}

// The film, and its AOVs if their squares are wanted.
#define FILM_PARAMETERS global float4 *restrict film, uint sums_squares, global float4 *restrict aovs

// The caps keep a sum of any number of samples finite.
INLINE void add_light(const Frame* frame, uint2 item, float3 light, bool hit, FILM_PARAMETERS) {
    if (!frame->keeps_faults || fabs(light.x) + fabs(light.y) + fabs(light.z) < INFINITY)
        light = fmin(fmax(light, 0.0f), 1e30f);
    const uint index = film_index(frame, item);
    add_to_film(film + index, frame->taken, light, hit);
    if (sums_squares)
        add_to_film(aovs + AOV_COUNT * index + AOV_SQUARES, frame->taken, fmin(light * light, 1e30f), false);
}

INLINE bool is_unwritten(float4 pixel) {
    return as_uint(pixel.x) == UNWRITTEN;
}

// FAULT_KINDS if the pixel is sound.
INLINE uint fault_of(float4 pixel) {
    if (is_unwritten(pixel)) return FAULT_UNWRITTEN;
    if (isnan(pixel.x) || isnan(pixel.y) || isnan(pixel.z)) return FAULT_NAN;
    return isinf(pixel.x) || isinf(pixel.y) || isinf(pixel.z) ? FAULT_INFINITE : FAULT_KINDS;
}

// A pixel's sample count. Every pixel has `samples`, and those in the rows of a sample under way have one more.
INLINE uint samples_in(float4 pixel, uint samples) {
    return samples + ((as_uint(pixel.w) - samples) & 255);
}

// The mean of a pixel's samples. Its w is the coverage: the fraction of samples that hit something.
INLINE float4 mean_of(float4 pixel, uint samples) {
    const uint taken = samples_in(pixel, samples);
    const float4 sum = with_w(pixel.xyz, as_uint(pixel.w) >> 8);
    return taken == 1 ? sum : sum / (float)taken;
}
