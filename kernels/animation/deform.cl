// Morphs and then skins the vertices, as engine/scene/animation.cpp does on the host.
#include "kernels/animation/deform_types.h"
#include "kernels/common/launch.h"
#include "kernels/common/math.h"
#include "kernels/common/scene_types.h"

// As `vertex_normal` reads it.
INLINE uint packed_normal(float3 normal) {
    const float size = fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
    if (!(size > 0 && size < INFINITY)) return NO_NORMAL;
    float2 flat = normal.xy / size;
    if (normal.z < 0) flat = copysign((float2)(1 - fabs(flat.y), 1 - fabs(flat.x)), flat);
    return ((uint)convert_int_rte(32767 * flat.x) & 0xffff) | (uint)convert_int_rte(32767 * flat.y) << 16;
}

// Each joint is three rows of an affine map.
kernel void deform(LAUNCH_PARAMETERS, global const RestVertex* rest, global const Influence* influences,
                   global const MorphShift* shifts, global const float4* joints, global const float* weights,
                   global float4* vertices) {
    if (HAS_WORK) {
        global const RestVertex* own = rest + ITEM.x;
        float3 position = own->position.xyz;
        float3 normal = own->normal.xyz;
        const bool is_smooth = largest(fabs(normal)) > 0;
        for (uint i = own->first_shift; i < own[1].first_shift; ++i) {
            const float weight = weights[as_uint(shifts[i].position.w)];
            position = along(position, shifts[i].position.xyz, weight);
            normal = along(normal, shifts[i].normal.xyz, weight);
        }
        if (own->first_influence < own[1].first_influence) {
            float4 x = 0;
            float4 y = 0;
            float4 z = 0;
            for (uint i = own->first_influence; i < own[1].first_influence; ++i) {
                global const float4* rows = joints + 3 * influences[i].joint;
                x += influences[i].weight * rows[0];
                y += influences[i].weight * rows[1];
                z += influences[i].weight * rows[2];
            }
            position = (float3)(affine(x, position), affine(y, position), affine(z, position));
            normal = by_cofactors(x.xyz, y.xyz, z.xyz, normal);
        }
        // Boxes cannot hold what is not a number.
        if (!(fabs(position.x) + fabs(position.y) + fabs(position.z) < 1e18f)) position = 0;
        vertices[own->vertex] = with_w(position, as_float(is_smooth ? packed_normal(normal) : NO_NORMAL));
    }
    COUNT_COMPLETION;
}
