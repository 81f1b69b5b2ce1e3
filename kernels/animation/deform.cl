// Applies morph targets and then linear blend skinning to the vertices, as engine/scene/animation.cpp does on the host.
#include "kernels/animation/deform_types.h"
#include "kernels/common/launch.h"
#include "kernels/common/math.h"
#include "kernels/common/scene_types.h"

// Packs a normal in the octahedral encoding that `vertex_normal` decodes.
INLINE uint encode_octahedral(float3 normal) {
    const float l1_norm = fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
    if (!(l1_norm > 0 && l1_norm < INFINITY)) return NO_NORMAL;
    float2 projected = normal.xy / l1_norm;
    if (normal.z < 0) projected = copysign((float2)(1 - fabs(projected.y), 1 - fabs(projected.x)), projected);
    return ((uint)convert_int_rte(32767 * projected.x) & 0xffff) | (uint)convert_int_rte(32767 * projected.y) << 16;
}

// Each joint matrix is three rows of an affine transform.
kernel void deform(LAUNCH_PARAMETERS, global const RestVertex* rest, global const Influence* influences,
                   global const MorphDelta* shifts, global const float4* joints, global const float* weights,
                   global float4* vertices) {
    if (HAS_WORK) {
        global const RestVertex* rest_vertex = rest + ITEM.x;
        float3 position = rest_vertex->position.xyz;
        float3 normal = rest_vertex->normal.xyz;
        const bool is_smooth = max_component(fabs(normal)) > 0;
        for (uint i = rest_vertex->first_shift; i < rest_vertex[1].first_shift; ++i) {
            const float weight = weights[as_uint(shifts[i].position.w)];
            position = along(position, shifts[i].position.xyz, weight);
            normal = along(normal, shifts[i].normal.xyz, weight);
        }
        if (rest_vertex->first_influence < rest_vertex[1].first_influence) {
            float4 x = 0;
            float4 y = 0;
            float4 z = 0;
            for (uint i = rest_vertex->first_influence; i < rest_vertex[1].first_influence; ++i) {
                global const float4* rows = joints + 3 * influences[i].joint;
                x += influences[i].weight * rows[0];
                y += influences[i].weight * rows[1];
                z += influences[i].weight * rows[2];
            }
            position = (float3)(affine(x, position), affine(y, position), affine(z, position));
            normal = transform_normal(x.xyz, y.xyz, z.xyz, normal);
        }
        // A bounding box cannot hold a position that is NaN or huge.
        if (!(fabs(position.x) + fabs(position.y) + fabs(position.z) < 1e18f)) position = 0;
        vertices[rest_vertex->vertex] = with_w(position, as_float(is_smooth ? encode_octahedral(normal) : NO_NORMAL));
    }
    COUNT_COMPLETION;
}
