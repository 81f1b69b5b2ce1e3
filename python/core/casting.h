#pragma once

#include "engine/render/session/ray_stream.h"
#include "python/core/arrays.h"
#include "python/core/control.h"

namespace gnomon::python {

/// Rays in the file's coordinates. All four arrays have the same number of rows.
struct RayArrays {
    Rows origins;
    Rows directions;
    Rows t_min;
    Rows t_max;
    bool hit_ground;  ///< if the scene has one
};

/// Contiguous arrays with an entry for each ray. Everything else about a hit is computed from them.
struct HitArrays {
    void* t;            ///< of the origins' type
    vec2* uv;           ///< barycentrics; on a sphere, the normal's angles in turns; on the ground, coordinates
    int32_t* stored;    ///< the primitive, GROUND or -1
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

/// Computes one field for `count` hits, in parallel.
void describe_hits(const Scene& scene, const HitArrays& hits, size_t count, HitField field, void* out);

}  // namespace gnomon::python
