// Lets one header serve as both C++ and OpenCL C. Structs that both see hold only these types, and put each
// float4 on a multiple of 16 bytes.
#pragma once

#ifndef __cplusplus

// Every fused multiply-add is written out. So the same expression gives the same bits in every kernel, which the
// watertight test and the promise of one picture for all launch settings both rest on.
#pragma OPENCL FP_CONTRACT OFF

// PoCL leaves large functions as calls, which puts a ray's state in memory. Oclgrind cannot run the code that forced
// inlining produces.
#if ON_SIMULATOR
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif

// With TWO_LEVEL the scene has instances, a BLAS for each mesh and a TLAS over them. Without it, it has one BVH.
#ifndef TWO_LEVEL
#define TWO_LEVEL 0
#endif

// a * b + c, fused where the device has an instruction for that. Elsewhere drivers emulate `fma`, at many times the
// cost, so it is kept for the few results that must be rounded only once.
#if HAS_FAST_FMA
#define mul_add(a, b, c) fma(a, b, c)
#else
#define mul_add(a, b, c) ((a) * (b) + (c))
#endif

#define SHARED_FUNCTION INLINE
#define SHARED_BEGIN
#define SHARED_END
#define SHARED_STRUCT(name)   \
    typedef struct name name; \
    struct name

#else

#include <bit>
#include <cstdint>

#include "engine/scene/math.h"

#define SHARED_FUNCTION inline
#define SHARED_BEGIN namespace gnomon::shared {
#define SHARED_END }
#define SHARED_STRUCT(name) struct name

namespace gnomon::shared {
using uint = uint32_t;
using uint2 = glm::uvec2;
using uint4 = glm::uvec4;
using float2 = glm::vec2;
using float4 = glm::vec4;
using std::copysign;
using std::fabs;
inline uint as_uint(float value) {
    return std::bit_cast<uint>(value);
}
inline float as_float(uint bits) {
    return std::bit_cast<float>(bits);
}
}  // namespace gnomon::shared

#endif
