// Vector arithmetic whose rounding is spelled out, so that error bounds can be derived for it.
#include "kernels/shared.h"

#define PI 3.14159265358979f
// The largest relative error of one rounded operation, 2^-24.
#define ROUNDOFF 0x1p-24f

// Vectors are widened one element at a time, as Oclgrind cannot follow a shuffle that leaves a lane undefined.
INLINE float3 with_z(float2 v, float z) {
    return (float3)(v.x, v.y, z);
}

INLINE float4 with_w(float3 v, float w) {
    return (float4)(v.x, v.y, v.z, w);
}

INLINE float dot3(float3 a, float3 b) {
    return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z));
}

INLINE float3 cross3(float3 a, float3 b) {
    return (float3)(mul_add(a.y, b.z, -(a.z * b.y)), mul_add(a.z, b.x, -(a.x * b.z)), mul_add(a.x, b.y, -(a.y * b.x)));
}

INLINE float3 transform_by_rows(float3 x, float3 y, float3 z, float3 v) {
    return (float3)(dot3(x, v), dot3(y, v), dot3(z, v));
}

// Applies one row of an affine transform to a point. No term is rounded more than three times.
INLINE float affine(float4 row, float3 point) {
    if (!HAS_FAST_FMA) return (row.x * point.x + row.y * point.y) + (row.z * point.z + row.w);
    return mul_add(row.x, point.x, mul_add(row.y, point.y, mul_add(row.z, point.z, row.w)));
}

// Transforms a normal by the cofactors of the matrix with these rows, which is its inverse transpose times its
// determinant.
INLINE float3 transform_normal(float3 x, float3 y, float3 z, float3 normal) {
    return transform_by_rows(cross3(y, z), cross3(z, x), cross3(x, y), normal);
}

INLINE float3 scaled(float3 v, float factor) {
    return (float3)(v.x * factor, v.y * factor, v.z * factor);
}

// start + t * direction
INLINE float3 along(float3 start, float3 direction, float t) {
    return (float3)(mul_add(direction.x, t, start.x), mul_add(direction.y, t, start.y),
                    mul_add(direction.z, t, start.z));
}

// 1 / x within two roundings, for a value of ordinary size. It is cheaper than a division, which also handles the
// largest and smallest values.
INLINE float reciprocal(float x) {
#if HAS_PTX
    __asm__("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return 1 / x;
#endif
}

// With AVX-512, the rsqrt of Intel's CPU runtime rounds one value differently from kernel to kernel.
INLINE float reciprocal_sqrt(float x) {
#if HAS_PTX
    return rsqrt(x);
#else
    return 1 / sqrt(x);
#endif
}

// Prefetches the cache line at any address, on a CPU. PoCL's own `prefetch` does nothing.
INLINE void prefetch_line(size_t address) {
#ifdef POCL_DEVICE_ADDRESS_BITS
    __builtin_prefetch((const void*)address);
#endif
}

// Makes the compiler keep a value in a register, where it would otherwise recompute (rematerialise) it inside a loop.
INLINE float keep_in_register(float x) {
#if HAS_PTX
    __asm__ volatile("" : "+f"(x));
#endif
    return x;
}

INLINE float3 kept_in_registers(float3 v) {
    return (float3)(keep_in_register(v.x), keep_in_register(v.y), keep_in_register(v.z));
}

INLINE float max_component(float3 v) {
    return fmax(fmax(v.x, v.y), v.z);
}

INLINE float min_component(float3 v) {
    return fmin(fmin(v.x, v.y), v.z);
}

INLINE float length3(float3 v) {
    return sqrt(dot3(v, v));
}

INLINE float3 unit(float3 v) {
    return v * reciprocal_sqrt(dot3(v, v));
}

// Normalises `v`, even if its squared length is beyond the range of a float. A zero or non-finite vector gives
// `otherwise`.
INLINE float3 unit_or(float3 v, float3 otherwise) {
    if (dot3(v, v) > 1e-30f && dot3(v, v) < 1e30f) return unit(v);
    const float scale = max_component(fabs(v));
    return scale > 1e-37f && scale < 1e37f ? unit(v * (1 / scale)) : otherwise;
}

// Clamps to [0, 1]. NaN gives 0.
INLINE float saturate(float x) {
#if HAS_PTX
    __asm__("cvt.sat.f32.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return fmin(fmax(x, 0.0f), 1.0f);
#endif
}

// PoCL's own `floor` takes some twenty instructions and two branches.
INLINE float round_down(float x) {
#ifdef __SSE4_1__
    return __builtin_floorf(x);
#else
    return floor(x);
#endif
}

// The index of the lowest bit that is set, or 32 if none is.
INLINE uint lowest_bit(uint bits) {
    return popcount(~bits & (bits - 1));
}

INLINE uint pop_lowest_bit(uint* bits) {
    const uint lowest = lowest_bit(*bits);
    *bits &= *bits - 1;
    return lowest;
}

INLINE float square(float x) {
    return x * x;
}

INLINE float luminance(float3 color) {
    return dot3(color, (float3)(0.2126f, 0.7152f, 0.0722f));
}

INLINE float mean_channel(float3 color) {
    return (color.x + color.y + color.z) * (1.0f / 3);
}

// A cosine-weighted direction about +z, whose pdf is its z over pi.
INLINE float3 sample_cosine_hemisphere(float2 random) {
    const float radius = sqrt(random.x);
    return (float3)(radius * cospi(2 * random.y), radius * sinpi(2 * random.y), sqrt(1 - random.x));
}

// Transforms a vector to the world from a local frame whose z is the unit vector `axis` (Duff et al., "Building an
// Orthonormal Basis, Revisited", 2017).
INLINE float3 from_local_frame(float3 axis, float3 v) {
    const float z_sign = copysign(1.0f, axis.z);
    const float k = -1 / (z_sign + axis.z);
    const float mixed = axis.x * axis.y * k;
    return v.x * (float3)(1 + z_sign * square(axis.x) * k, z_sign * mixed, -z_sign * axis.x) +
           v.y * (float3)(mixed, z_sign + square(axis.y) * k, -axis.y) + v.z * axis;
}
