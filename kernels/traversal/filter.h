// The hit filter, which does the work of an any-hit shader: it rejects hits on hidden objects, and hits that fail the
// alpha test of a cut-out.
#include "kernels/common/sampler.h"
#include "kernels/common/texture.h"
#include "kernels/traversal/intersect.h"

// With STOCHASTIC_ALPHA, an alpha-blended surface stops a random fraction of the rays, equal to its alpha. Otherwise it
// is alpha-tested like a cut-out.
#ifndef STOCHASTIC_ALPHA
#define STOCHASTIC_ALPHA 0
#endif

// With ORDERED_TRANSPARENCY, a ray hits glass and alpha-blended surfaces one after another, however faint they are.
#ifndef ORDERED_TRANSPARENCY
#define ORDERED_TRANSPARENCY 0
#endif

#ifndef EXCLUDES_OBJECTS
#define EXCLUDES_OBJECTS 0
#endif

// With EXCLUDES_BY_LIST, each word of `Scene::excluded` is an object's index instead of a part of a bit mask.
#ifndef EXCLUDES_BY_LIST
#define EXCLUDES_BY_LIST 0
#endif

#ifndef SKIPS_TRIANGLE
#define SKIPS_TRIANGLE 0
#endif

// Lets the ray go on behind the glass at `t`. Glass that lies at the same place but for rounding, as a doubled face
// does, is passed with it. Anything else there still counts, such as the wall behind a decal.
INLINE void pass_glass(Ray* ray, float t) {
    const float tolerance = 0x1p-17f * t + 8 * ROUNDOFF * max_component(fabs(ray->origin));
    ray->t_min = fmax(ray->t_min, t - tolerance);
    ray->t_min_glass = t + tolerance;
}

// The t beyond which hits on that part count.
INLINE float t_min_for(const Scene* scene, Ray ray, uint part) {
    return ORDERED_TRANSPARENCY && is_glass(scene, part) ? fmax(ray.t_min, ray.t_min_glass) : ray.t_min;
}

// `ray_mask` is PART_STOPS_VIEW or PART_STOPS_LIGHT, by the kind of ray.
INLINE bool matches_ray_mask(const Scene* scene, uint part, uint ray_mask) {
    return !HAS_HIDDEN || (scene->parts[part].flags & ray_mask) != 0;
}

INLINE bool is_excluded(const Scene* scene, uint part, int instance) {
    if (!EXCLUDES_OBJECTS) return false;
    const uint object = object_at(scene, part, instance);
    if (EXCLUDES_BY_LIST) {
        bool is_listed = false;
        for (uint i = 0; i < scene->excluded_words; ++i) is_listed |= scene->excluded[i] == object;
        return is_listed;
    }
    return object / 32 < scene->excluded_words && (scene->excluded[object / 32] >> object % 32 & 1) != 0;
}

INLINE bool is_skipped(const Scene* scene, int triangle, int instance) {
    return SKIPS_TRIANGLE != 0 && triangle == scene->skipped_triangle &&
           (scene->skipped_instance == NO_INSTANCE || scene->skipped_instance == instance);
}

// Whether this is a hit on the baked copy of a part that has since moved, and become an instance.
INLINE bool is_moved_to_instance(const Scene* scene, uint part, int instance) {
    return TWO_LEVEL != 0 && instance < 0 && (scene->parts[part].flags & PART_IS_LIFTED) != 0;
}

INLINE bool is_one_sided(const Scene* scene, uint part, int instance) {
    return HAS_ONE_SIDED != 0 && (flags_of(scene, part, instance) & PART_IS_ONE_SIDED) != 0;
}

// Back-face culling: whether the ray comes from behind a face that has another face for its back.
INLINE bool is_culled(const Scene* scene, uint part, int instance, float3 direction, float3 a, float3 b, float3 c) {
    return is_one_sided(scene, part, instance) && dot3(cross3(b - a, c - a), direction) > 0;
}

// Every kind of ray reads mip level 0, so a cut-out and its shadow have the same outline. Opacity masks would gain
// little: with no alpha test at all, Sponza's frame is only 0.08 ms faster on an H100.
INLINE float alpha_at(const Scene* scene, global const Material* material, uint4 triangle, float2 barycentrics) {
    float alpha = material->color.w * interpolate_color(scene, triangle, barycentrics).w;
    if (material->color_map.width != 0) {
        const float2 uv = uv_at(uv_triangle(scene, &material->color_map, triangle), barycentrics);
        alpha *= read_texture(scene, &material->color_map, uv, 0, false).w;
    }
    return alpha;
}

// The random threshold for stochastic alpha. It is hashed from the hit alone, so the order in which hits are found does
// not matter.
INLINE float alpha_threshold(Hit hit) {
    return to_unit_float(hash(hash(hash(as_uint(hit.t)) + as_uint(hit.u)) + as_uint(hit.v) + hit.primitive));
}

INLINE bool passes_alpha_test(const Scene* scene, Hit hit) {
    const uint4 triangle = triangle_of(scene, hit.primitive, hit.instance);
    if (TWO_LEVEL != 0 && (scene->parts[triangle.w].flags & PART_IS_CUT_OUT) == 0) return true;
    global const Material* material = material_of(scene, triangle.w);
    const float alpha = alpha_at(scene, material, triangle, (float2)(hit.u, hit.v));
    if (ORDERED_TRANSPARENCY && material->blends) return alpha > 0;
    return STOCHASTIC_ALPHA != 0 && material->blends ? alpha > alpha_threshold(hit) : alpha >= material->alpha_cutoff;
}

// The first intersection with the sphere that stops the ray. Its t is NaN if there is none.
INLINE Hit intersect_sphere_with_alpha(const Scene* scene, Ray ray, float3 center, float radius, int primitive,
                                       uint part) {
    Hit hit = intersect_sphere(ray, center, radius, primitive);
#if STOCHASTIC_ALPHA
    global const Material* material = material_of(scene, part);
    if (!material->blends || material->color.w > alpha_threshold(hit)) return hit;
    ray.t_min = fmax(ray.t_min, hit.t);
    hit = intersect_sphere(ray, center, radius, primitive);
    if (!(hit.t > ray.t_min && material->color.w > alpha_threshold(hit))) hit.t = NAN;
#endif
    return hit;
}
