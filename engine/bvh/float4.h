// Four floats in one SIMD register, for the host's builder. GCC and Clang map their vector extension to SSE or NEON,
// and other compilers get glm's vectors.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/scene/math.h"

namespace gnomon {

#ifdef __GNUC__
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));

inline Int4 truncate4(Float4 a) {
    return __builtin_convertvector(a, Int4);
}
/// All ones in the lanes where a < b, and zeros in the others.
inline Int4 less4(Float4 a, Float4 b) {
    return a < b;
}
/// A lane of `b` that is NaN is ignored, here and in `max4`.
inline Float4 min4(Float4 a, Float4 b) {
    return b < a ? b : a;
}
inline Float4 max4(Float4 a, Float4 b) {
    return a < b ? b : a;
}
#else
using Float4 = vec4;
using Int4 = glm::ivec4;

inline Int4 truncate4(Float4 a) {
    return a;
}
inline Int4 less4(Float4 a, Float4 b) {
    return -Int4(a.x < b.x, a.y < b.y, a.z < b.z, a.w < b.w);
}
inline Float4 min4(Float4 a, Float4 b) {
    return glm::min(a, b);
}
inline Float4 max4(Float4 a, Float4 b) {
    return glm::max(a, b);
}
#endif

inline Float4 splat4(float value) {
    return Float4{value, value, value, value};
}

/// All ones in every lane but one of the first three.
inline Int4 lanes_other_than(int lane) {
    static constexpr std::array<std::array<int32_t, 4>, 3> masks{{{0, -1, -1, -1}, {-1, 0, -1, -1}, {-1, -1, 0, -1}}};
    return std::bit_cast<Int4>(masks[lane]);
}

inline bool any_of_xyz(Int4 mask) {
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(mask & Int4{-1, -1, -1, 0});
    return (halves[0] | halves[1]) != 0;
}

/// Clears the fourth lane, where leaves and nodes keep integers. Read as floats they are denormal, which is slow.
inline Float4 xyz_of(Float4 a) {
    return std::bit_cast<Float4>(std::bit_cast<Int4>(a) & Int4{-1, -1, -1, 0});
}

/// Puts NaN in the lanes where `mask` is all ones, so that `min4` and `max4` ignore them without a branch.
inline Float4 nan_where(Int4 mask, Float4 a) {
    return std::bit_cast<Float4>(std::bit_cast<Int4>(a) | mask);
}

}  // namespace gnomon
