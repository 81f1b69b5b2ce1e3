// Reading the scene's buffers.
#include "kernels/common/math.h"
#include "kernels/common/scene_types.h"

typedef struct {
    SceneCounts counts;
    global const float4* vertices;   // w is the normal, octahedral, in two signed halves
    global const float2* uvs;        // one set after the other
    global const uint2* colors;      // RGBA, 16 bits each
    global const uint4* primitives;  // three vertices and the part; for a sphere only the part
    global const float4* spheres;    // centre and radius
    global const Part* parts;
    global const Material* materials;
    global const uint* texels;
} Scene;

#define SCENE_PARAMETERS                                                                           \
    SceneCounts counts, global const float4 *restrict vertices, global const float2 *restrict uvs, \
        global const uint2 *restrict colors, global const uint4 *restrict primitives,              \
        global const float4 *restrict spheres, global const Part *restrict parts,                  \
        global const Material *restrict materials, global const uint *restrict texels

#define OPEN_SCENE const Scene scene = {counts, vertices, uvs, colors, primitives, spheres, parts, materials, texels}

INLINE bool is_sphere(const Scene* scene, uint primitive) {
    return HAS_SPHERES && primitive >= scene->counts.triangles;
}

INLINE bool is_glass(const Scene* scene, uint part) {
    return HAS_GLASS && (scene->parts[part].flags & PART_IS_GLASS) != 0;
}

INLINE float4 sphere_of(const Scene* scene, uint primitive) {
    return scene->spheres[primitive - scene->counts.triangles];
}

INLINE global const Material* material_of(const Scene* scene, uint part) {
    return scene->materials + scene->parts[part].material;
}

// With the part's offset, and the packed normal in w.
INLINE float4 vertex_of(const Scene* scene, uint vertex, uint part) {
    const float4 stored = scene->vertices[vertex];
    return with_w(stored.xyz + scene->parts[part].offset.xyz, stored.w);
}

INLINE float3 vertex_normal(float4 vertex, float3 otherwise) {
    const int packed = as_int(vertex.w);
    if (as_uint(packed) == NO_NORMAL) return otherwise;
    const float2 flat = (float2)((short)packed, packed >> 16) * (1.0f / 32767);
    const float z = 1 - fabs(flat.x) - fabs(flat.y);
    return unit(with_z(flat - copysign((float2)(fmax(-z, 0.0f)), flat), z));
}

INLINE float2 vertex_uv(const Scene* scene, uint vertex, uint set) {
    return set < scene->counts.uv_sets ? scene->uvs[set * scene->counts.vertices + vertex] : (float2)(0);
}

INLINE float4 vertex_color(const Scene* scene, uint vertex) {
    return convert_float4(as_ushort4(scene->colors[vertex])) * (1.0f / 65535);
}

// Between a triangle's vertex colours, by the weights of its second and third corner.
INLINE float4 color_between(const Scene* scene, uint4 triangle, float2 weights) {
    if (!scene->counts.has_colors) return 1;
    const float4 first = vertex_color(scene, triangle.x);
    return first + weights.x * (vertex_color(scene, triangle.y) - first) +
           weights.y * (vertex_color(scene, triangle.z) - first);
}
