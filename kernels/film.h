// A film's pixel holds the sum of its samples. The bits of its w count, in the low byte, the samples taken, and above
// that the ones that hit something.
#include "kernels/shared.h"

// Adding one sample twice does no harm, so work that the driver cut short can simply be done again.
INLINE void add_to_film(global float4* pixel, uint taken, float3 value, bool hit) {
    const float4 before = taken == 0 ? (float4)(0) : *pixel;
    const uint counts = as_uint(before.w);
    if ((counts & 255) != (taken & 255)) return;
    *pixel = (float4)(before.xyz + value, as_float(((counts >> 8) + hit) << 8 | ((taken + 1) & 255)));
}

INLINE uint hits_in(float4 pixel) {
    return as_uint(pixel.w) >> 8;
}

// Every pixel has `samples`, and those in the rows of a sample under way have one more.
INLINE float3 mean_of(float4 pixel, uint samples) {
    return pixel.xyz / (float)(samples + ((as_uint(pixel.w) - samples) & 255));
}
