// Area lights: triangles and spheres that emit, from both sides. Within an `Emitter`, a point is sampled uniformly by
// area.
#include "kernels/common/path_types.h"
#include "kernels/lights/lights.h"
#include "kernels/traversal/filter.h"

// The first entry of a CDF that is above `random`. Unlike an alias table, a binary search preserves the stratification
// of the samples.
INLINE uint sample_cdf(global const float* cdf, uint count, float random) {
    uint low = 0;
    for (uint high = count - 1; low < high;) {
        const uint middle = (low + high) / 2;
        if (cdf[middle] > random) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

INLINE float pmf_from_cdf(global const float* cdf, uint index) {
    return cdf[index] - (index > 0 ? cdf[index - 1] : 0);
}

// The emitter that contains the hit primitive, or null.
INLINE global const Emitter* emitter_of(global const Emitter* emitters, uint count, Hit hit) {
    uint low = 0;
    for (uint high = count - 1; low < high;) {
        const uint middle = (low + high + 1) / 2;
        const int instance = emitters[middle].instance;
        if (instance < hit.instance ||
            (instance == hit.instance && emitters[middle].primitive <= (uint)hit.primitive)) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    global const Emitter* found = emitters + low;
    return found->instance == hit.instance && hit.primitive - found->primitive < found->count ? found : 0;
}

// Light sampling and rays that hit the emitter must agree, so both read mip level 0.
INLINE float3 emission_at(const Scene* scene, global const Material* material, uint4 triangle, float2 barycentrics) {
    if (material->emission_map.width == 0) return material->emission.xyz;
    const float2 uv = uv_at(uv_triangle(scene, &material->emission_map, triangle), barycentrics);
    return material->emission.xyz * read_texture(scene, &material->emission_map, uv, 0, true).xyz;
}

// The area by which a triangle is sampled, over its true area in the world. They differ where an instance is scaled
// non-uniformly.
INLINE float sampled_area_ratio(const Scene* scene, uint4 corners, int instance) {
    if (!is_instanced(instance)) return 1;
    const float3 first = scene->vertices[corners.x].xyz;
    const float3 area_normal = cross3(scene->vertices[corners.y].xyz - first, scene->vertices[corners.z].xyz - first);
    global const Instance* record = instance_of(scene, instance);
    const float3 in_world = transform_normal(record->to_world[0].xyz, record->to_world[1].xyz, record->to_world[2].xyz,
                                             unit_or(area_normal, 0));
    return 1 / length3(in_world / record->area_scale);
}

// The solid-angle pdf with which `sample_emitter` gives the direction from `point` to a point on that primitive. `area`
// is that of the whole emitter.
INLINE float emitter_pdf(const Scene* scene, float area, uint primitive, int instance, float3 point, float distance,
                         float cosine) {
    const uint4 corners = triangle_of(scene, primitive, instance);
    const float inv_area = 1 / area;
    if (!is_sphere(scene, primitive))
        return inv_area * sampled_area_ratio(scene, corners, instance) * square(distance) / cosine;
    const float4 sphere = sphere_of(scene, primitive);
    const float sine_squared = square(sphere.w) / dot3(sphere.xyz - point, sphere.xyz - point);
    // For a point on or inside the sphere, only BSDF sampling finds its light.
    return sine_squared < 0.9999f ? inv_area * 2 * square(sphere.w) / one_minus_cosine(sine_squared) : 0;
}

// The sample's irradiance is the radiance over `pdf`.
INLINE LightSample sample_emitter(const Scene* scene, float area, uint primitive, int instance, float3 point,
                                  float2 random, float* pdf) {
    const uint4 corners = triangle_of(scene, primitive, instance);
    global const Material* material = material_of(scene, corners.w);
    LightSample sample = {(float3)(0), 0, (float3)(0), true};
    float3 radiance = material->emission.xyz;
    float cosine = 1;
    if (is_sphere(scene, primitive)) {
        const float4 sphere = sphere_of(scene, primitive);
        sample.distance = length3(sphere.xyz - point);
        sample.direction = (sphere.xyz - point) / sample.distance;
        sample_sphere(&sample, sphere.w, random);
        // Near the silhouette a small error in the direction is a large one in the distance.
        sample.distance *= 0.999f;
        if (material->blends) radiance *= material->color.w;
    } else {
        const float3 a = vertex_of(scene, corners.x, instance).xyz;
        const float3 ab = vertex_of(scene, corners.y, instance).xyz - a;
        const float3 ac = vertex_of(scene, corners.z, instance).xyz - a;
        const float2 barycentrics = sqrt(random.x) * (float2)(1 - random.y, random.y);
        const float3 to_light = a - point + barycentrics.x * ab + barycentrics.y * ac;
        sample.distance = length3(to_light);
        sample.direction = to_light / sample.distance;
        cosine = fabs(dot3(unit_or(cross3(ab, ac), 0), sample.direction));
        radiance = emission_at(scene, material, corners, barycentrics);
        if (is_culled(scene, corners.w, instance, to_light, (float3)(0), ab, ac)) radiance = 0;
        if (HAS_CUT_OUTS != 0 && (scene->parts[corners.w].flags & PART_IS_CUT_OUT) != 0) {
            const float alpha = alpha_at(scene, material, corners, barycentrics);
            radiance *= material->blends ? alpha : alpha >= material->alpha_cutoff ? 1 : 0;
        }
    }
    *pdf = emitter_pdf(scene, area, primitive, instance, point, sample.distance, cosine);
    if (*pdf > 0) sample.irradiance = radiance / *pdf;
    return sample;
}
