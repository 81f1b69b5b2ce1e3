// Lets one header serve as both C++ and OpenCL C. Structs that both see hold only these types, and put each
// float4 on a multiple of 16 bytes.
#ifndef GNOMON_SHARED_H
#define GNOMON_SHARED_H

#ifdef __OPENCL_VERSION__

#define SHARED_BEGIN
#define SHARED_END
#define SHARED_STRUCT(name)   \
    typedef struct name name; \
    struct name

#else

#include <cstdint>

#include "engine/scene/math.h"

#define SHARED_BEGIN namespace gnomon::shared {
#define SHARED_END }
#define SHARED_STRUCT(name) struct name

namespace gnomon::shared {
using uint = uint32_t;
using uint2 = glm::uvec2;
using uint4 = glm::uvec4;
using float2 = glm::vec2;
using float4 = glm::vec4;
}  // namespace gnomon::shared

#endif

#endif
