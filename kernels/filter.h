// Which hits count: not those on hidden objects, nor in the holes of cut-outs.
#include "kernels/intersect.h"
#include "kernels/texture.h"

// `stops` is PART_STOPS_VIEW or PART_STOPS_LIGHT, by the kind of ray.
INLINE bool part_stops(const Scene* scene, uint part, uint stops) {
    return !HAS_HIDDEN || (scene->parts[part].flags & stops) != 0;
}

// Every kind of ray reads the full-size texture, so a cut-out and its shadow have the same outline.
INLINE bool is_solid_at(const Scene* scene, Hit hit) {
    const uint4 triangle = scene->primitives[hit.primitive];
    global const Material* material = scene->materials + scene->parts[triangle.w].material;
    const float2 weights = (float2)(hit.u, hit.v);
    float alpha = material->color.w * color_between(scene, triangle, weights).w;
    if (material->color_map.width != 0) {
        const float2 uv = uv_at(uv_triangle(scene, &material->color_map, triangle), weights);
        alpha *= read_texture(scene, &material->color_map, uv, 0, false).w;
    }
    return alpha >= material->alpha_cutoff;
}
