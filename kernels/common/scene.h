// Reading the scene's buffers.
#include "kernels/common/bvh_types.h"
#include "kernels/common/math.h"
#include "kernels/common/ray_types.h"
#include "kernels/common/scene_types.h"

typedef struct {
    SceneCounts counts;
    global const float4* vertices;   // w is the normal, octahedral, in two signed halves
    global const float2* uvs;        // one set after the other
    global const uint2* colors;      // RGBA, 16 bits each
    global const uint4* primitives;  // three vertices and the part; for a sphere only the part
    global const float4* spheres;    // centre and radius
    global const Part* parts;
    global const Instance* instances;
    global const Material* materials;
    global const uint* texels;
    // With EXCLUDES_OBJECTS, rays go through the objects whose bits are set in these words.
    global const uint* excluded;
    uint excluded_words;
    // With SKIPS_ENDPOINTS, the rounding error that the rays' origins had in the file's coordinates.
    float3 origin_error;
    // With SKIPS_TRIANGLE, rays go through this triangle: of that instance, or with NO_INSTANCE of any.
    int skipped_triangle;
    int skipped_instance;
} Scene;

#define SCENE_PARAMETERS                                                                           \
    SceneCounts counts, global const float4 *restrict vertices, global const float2 *restrict uvs, \
        global const uint2 *restrict colors, global const uint4 *restrict primitives,              \
        global const float4 *restrict spheres, global const Part *restrict parts,                  \
        global const Instance *restrict instances, global const Material *restrict materials,      \
        global const uint *restrict texels

#define OPEN_SCENE \
    const Scene scene = {counts, vertices, uvs, colors, primitives, spheres, parts, instances, materials, texels, 0, 0}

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

INLINE bool is_instanced(int instance) {
    return TWO_LEVEL != 0 && instance >= 0;
}

// For a valid instance only. The index is still clamped, because where all lanes have one hit, Intel's CPU runtime does
// the read even for a hit without an instance.
INLINE global const Instance* instance_of(const Scene* scene, int instance) {
    return scene->instances + max(instance, 0);
}

INLINE bool is_mirrored(const Scene* scene, int instance) {
    return is_instanced(instance) && (instance_of(scene, instance)->flags & INSTANCE_IS_MIRRORED) != 0;
}

// Maps a stored part to the copy that has the instance's material. Every function that takes a part and an instance
// expects a part that was mapped this way.
INLINE uint instance_part(const Scene* scene, uint stored, int instance) {
    return is_instanced(instance) ? stored + instance_of(scene, instance)->part_shift : stored;
}

INLINE uint flags_of(const Scene* scene, uint part, int instance) {
    const uint instance_flags = PART_STOPS_VIEW | PART_STOPS_LIGHT | PART_IS_ONE_SIDED;
    return scene->parts[part].flags &
           (is_instanced(instance) ? instance_of(scene, instance)->flags | ~instance_flags : ~0U);
}

INLINE uint object_at(const Scene* scene, uint part, int instance) {
    return is_instanced(instance) ? instance_of(scene, instance)->object : scene->parts[part].object;
}

// Returns three vertex indices, counter-clockwise from the front even in a mirrored instance, and the part.
INLINE uint4 triangle_of(const Scene* scene, int primitive, int instance) {
    const uint4 stored = scene->primitives[primitive];
    const bool swaps = is_mirrored(scene, instance);
    return (uint4)(stored.x, swaps ? stored.z : stored.y, swaps ? stored.y : stored.z,
                   instance_part(scene, stored.w, instance));
}

INLINE uint part_of(const Scene* scene, Hit hit) {
    return triangle_of(scene, hit.primitive, hit.instance).w;
}

// Triangles are intersected in world space, so a vertex lands on one point for every triangle, ray and kernel. w is
// kept. The vertices go together, so that the matrix is read once.
INLINE void to_world_space(const Scene* scene, int instance, float4* vertices, int count) {
    if (!is_instanced(instance)) return;
    global const float4* rows = instance_of(scene, instance)->to_world;
    const float4 x = rows[0];
    const float4 y = rows[1];
    const float4 z = rows[2];
#pragma unroll
    for (int i = 0; i < count; ++i) {
        const float4 v = vertices[i];
        vertices[i] = (float4)(affine(x, v.xyz), affine(y, v.xyz), affine(z, v.xyz), v.w);
    }
}

// A copy of the leaf, in world space.
INLINE Leaf placed_leaf(const Scene* scene, global const Leaf* leaf, int instance) {
    Leaf placed = {{leaf->corners[0], leaf->corners[1], leaf->corners[2], leaf->corners[3]}};
    to_world_space(scene, instance, placed.corners, 4);
    return placed;
}

// Returns the world-space position, with the packed normal in w.
INLINE float4 vertex_of(const Scene* scene, uint vertex, int instance) {
    float4 stored = scene->vertices[vertex];
    to_world_space(scene, instance, &stored, 1);
    return stored;
}

// Decodes a vertex's octahedral normal, and transforms it to world space. It may point to either side of the surface.
INLINE float3 vertex_normal(const Scene* scene, int instance, float4 vertex, float3 otherwise) {
    const int packed = as_int(vertex.w);
    if (as_uint(packed) == NO_NORMAL) return otherwise;
    const float2 flat = (float2)((short)packed, packed >> 16) * (1.0f / 32767);
    const float z = 1 - fabs(flat.x) - fabs(flat.y);
    const float3 stored = with_z(flat - copysign((float2)(fmax(-z, 0.0f)), flat), z);
    if (!is_instanced(instance) || (instance_of(scene, instance)->flags & INSTANCE_IS_TURNED) == 0) return unit(stored);
    global const float4* rows = instance_of(scene, instance)->to_world;
    return unit_or(transform_normal(rows[0].xyz, rows[1].xyz, rows[2].xyz, stored), otherwise);
}

INLINE float2 vertex_uv(const Scene* scene, uint vertex, uint set) {
    return set < scene->counts.uv_sets ? scene->uvs[set * scene->counts.vertices + vertex] : (float2)(0);
}

INLINE float4 vertex_color(const Scene* scene, uint vertex) {
    return convert_float4(as_ushort4(scene->colors[vertex])) * (1.0f / 65535);
}

// Interpolates a triangle's vertex colours, by the barycentric weights of its second and third vertex.
INLINE float4 interpolate_color(const Scene* scene, uint4 triangle, float2 barycentrics) {
    if (!scene->counts.has_colors) return 1;
    const float4 first = vertex_color(scene, triangle.x);
    return first + barycentrics.x * (vertex_color(scene, triangle.y) - first) +
           barycentrics.y * (vertex_color(scene, triangle.z) - first);
}
