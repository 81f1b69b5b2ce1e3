// Texture look-ups. Texels lie in a plain buffer, since OpenCL 1.2 has neither mip maps nor arrays of images of
// different sizes.
#include "kernels/common/scene.h"

// A triangle in a texture's space.
typedef struct {
    float2 first;
    float2 edge1;
    float2 edge2;
} UvTriangle;

INLINE UvTriangle uv_triangle(const Scene* scene, global const TextureSlot* slot, uint4 triangle) {
    const uint set = slot->options >> 16 & 255;
    const float2 a = vertex_uv(scene, triangle.x, set);
    const float3 corner = with_z(a, 1);
    const float3 ab = with_z(vertex_uv(scene, triangle.y, set) - a, 0);
    const float3 ac = with_z(vertex_uv(scene, triangle.z, set) - a, 0);
    const float3 u = slot->u_row.xyz;
    const float3 v = slot->v_row.xyz;
    const UvTriangle uv = {(float2)(dot3(u, corner), dot3(v, corner)), (float2)(dot3(u, ab), dot3(v, ab)),
                           (float2)(dot3(u, ac), dot3(v, ac))};
    return uv;
}

INLINE float2 uv_at(UvTriangle uv, float2 barycentrics) {
    return uv.first + barycentrics.x * uv.edge1 + barycentrics.y * uv.edge2;
}

// The two texels along one axis that a coordinate falls between, and the second one's weight.
INLINE uint2 texel_pair(float coordinate, int size, uint wrap, float* weight) {
    if (wrap == WRAP_REPEAT) coordinate -= round_down(coordinate);
    if (wrap == WRAP_MIRROR) coordinate = 1 - fabs(coordinate - 2 * round_down(coordinate / 2) - 1);
    const float position = saturate(coordinate) * size - 0.5f;
    const float below = round_down(position);
    *weight = position - below;
    const int first = below;
    const bool repeats = wrap == WRAP_REPEAT;
    return (uint2)(first >= 0 ? first : repeats ? size - 1 : 0, first + 1 < size ? first + 1 : repeats ? 0 : size - 1);
}

// The sRGB curve, with a quartic in place of its power. It is right to a fifth of an 8-bit step. Alpha is linear
// already.
INLINE float4 from_srgb(float4 x) {
    float4 curve = mul_add(x, (float4)(-0.0981502f), (float4)(0.4924057f));
    curve = mul_add(x, curve, (float4)(0.5798440f));
    curve = mul_add(x, curve, (float4)(0.0246733f));
    curve = mul_add(x, curve, (float4)(0.0012272f));
    const float slope = 1 / 12.92f;
    return x < (float4)(0.04045f, 0.04045f, 0.04045f, 2) ? x * (float4)(slope, slope, slope, 1) : curve;
}

INLINE float4 unpack_texel(uint texel, bool is_srgb) {
    const float4 value = convert_float4(as_uchar4(texel)) * (1.0f / 255);
    return is_srgb ? from_srgb(value) : value;
}

// `mix`, with a fused step.
INLINE float4 lerp(float4 a, float4 b, float weight) {
    return mul_add(b - a, (float4)(weight), a);
}

// A bilinear look-up in one mip level.
INLINE float4 read_texture(const Scene* scene, global const TextureSlot* slot, float2 uv, int level, bool is_srgb) {
    uint first = slot->first_texel;
    uint width = slot->width;
    uint height = slot->height;
    for (; level > 0 && width * height > 1; --level) {
        first += width * height;
        width = max(width / 2, 1U);
        height = max(height / 2, 1U);
    }
    float weight_x;
    float weight_y;
    const uint2 x = texel_pair(uv.x, width, slot->options & 255, &weight_x);
    const uint2 rows = first + width * texel_pair(uv.y, height, slot->options >> 8 & 255, &weight_y);
    if (slot->options >> 24 != 0 && first == slot->first_texel) {
        weight_x = step(0.5f, weight_x);
        weight_y = step(0.5f, weight_y);
    }
    global const uint* texels = scene->texels;
    return lerp(
        lerp(unpack_texel(texels[rows.x + x.x], is_srgb), unpack_texel(texels[rows.x + x.y], is_srgb), weight_x),
        lerp(unpack_texel(texels[rows.y + x.x], is_srgb), unpack_texel(texels[rows.y + x.y], is_srgb), weight_x),
        weight_y);
}
