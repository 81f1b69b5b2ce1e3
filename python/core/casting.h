#pragma once

#include "engine/render/session/ray_stream.h"
#include "python/core/arrays.h"
#include "python/core/control.h"

namespace gnomon::python {

/// All have as many rows. They are in the file's coordinates.
struct RayArrays {
    Rows origins;
    Rows directions;
    Rows t_min;
    Rows t_max;
};

/// Contiguous, with an entry for each ray. This is the least from which all else about a hit follows.
struct HitArrays {
    void* t;            ///< of the origins' type
    vec2* uv;           ///< on a sphere, the angles of the normal in turns
    int32_t* stored;    ///< the primitive, or -1
    int32_t* instance;  ///< null in a scene with none
};

void cast_rays(RayStream& stream, const RenderDevice& device, const RayArrays& rays, const HitArrays& hits,
               Control& control);
void find_occluded(RayStream& stream, const RenderDevice& device, const RayArrays& rays, bool* occluded,
                   Control& control);

enum class HitField : uint8_t {
    object,     ///< int32
    primitive,  ///< int64, in the file's order
    normal,     ///< three float32
    position,   ///< three float64
};

/// Works that out for so many hits in the scene, on every core.
void describe_hits(const Scene& scene, const HitArrays& hits, size_t count, HitField field, void* out);

}  // namespace gnomon::python
