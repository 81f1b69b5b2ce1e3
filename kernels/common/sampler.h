// Low-discrepancy points in the unit square for a pixel, a sample and a dimension: the first two Sobol dimensions,
// Owen-scrambled and shuffled by hashing (Burley, "Practical Hash-based Owen Scrambling", 2020). They depend on nothing
// else, so a picture is the same however its work is cut up.
#include "kernels/shared.h"

#define DIMENSION_PIXEL 0
#define DIMENSION_FIRST_LIGHT 1
// The path tracer reuses the lights' dimensions.
#define DIMENSION_LENS 1
#define DIMENSION_FIRST_BOUNCE 2
// These lie beyond the dimension of any light.
#define DIMENSION_SKY 0x40000000
#define DIMENSION_COVERAGE 0x40000001
#define DIMENSION_WHICH_LAMP 0x40000002
#define DIMENSION_ON_LAMP 0x40000003
// The first of those that a user's kernel asks for.
#define DIMENSION_USER 0x50000000

// Wellons's "lowbias32" constants.
INLINE uint hash(uint x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

INLINE uint reverse_bits(uint x) {
#if HAS_PTX
    __asm__("brev.b32 %0, %0;" : "+r"(x));
    return x;
#else
    x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
    x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
    x = (x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU);
    return rotate(x & 0x00ff00ffU, 24U) | rotate(x & 0xff00ff00U, 8U);
#endif
}

// Owen-scrambles a fixed-point fraction that is given with its bits reversed. Each bit of the result depends only on
// the bits above it.
INLINE uint scramble_reversed(uint x, uint seed) {
    x += seed;
    x ^= x * 0x6c50b47cU;
    x ^= x * 0xb82f1e52U;
    x ^= x * 0xc7afe638U;
    x ^= x * 0x8d22f6e6U;
    return reverse_bits(x);
}

// Maps the bits to a float in [0, 1).
INLINE float to_unit_float(uint bits) {
    return (bits >> 8) * 0x1p-24f;
}

INLINE float2 sample_2d(uint2 pixel, uint sample, uint dimension) {
    const uint seed = hash(hash(pixel.y << 16 ^ pixel.x) + dimension);
    const uint index = scramble_reversed(reverse_bits(sample), seed);
    // The second dimension's matrix is Pascal's triangle modulo 2, which factors into five steps.
    uint second = index;
    second ^= second >> 1 & 0x55555555U;
    second ^= second >> 2 & 0x33333333U;
    second ^= second >> 4 & 0x0f0f0f0fU;
    second ^= second >> 8 & 0x00ff00ffU;
    second ^= second >> 16;
    return (float2)(to_unit_float(scramble_reversed(index, hash(seed + 1))),
                    to_unit_float(scramble_reversed(second, hash(seed + 2))));
}
