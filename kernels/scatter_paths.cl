// One surface further along each path. It gathers the light that the last ray found, queues a shadow ray toward one
// source, and queues the next ray. A pixel has one path at a time, so the queues' order never reaches the picture.
#include "kernels/launch.h"
#include "kernels/lobes.h"
#include "kernels/shadow_ray.h"
#include "kernels/sources.h"

// Each bounce draws so many pairs of random numbers.
enum { FOR_PICKS, FOR_WHICH, FOR_SOURCE, FOR_LOBE, FOR_DIRECTION, PAIRS_A_BOUNCE };

// A path at a surface.
typedef struct {
    Surface surface;
    Bsdf bsdf;
    float3 x;  // the axes of the BSDF's space
    float3 y;
    float3 z;
} Vertex;

INLINE float2 random_pair(const Sources* sources, uint2 pixel, uint purpose) {
    return sample_square(pixel, sources->frame->sample,
                         DIMENSION_FIRST_BOUNCE + PAIRS_A_BOUNCE * sources->bounce->depth + purpose);
}

INLINE float3 surviving(float3 absorption, float distance) {
    return largest(absorption) > 0 && distance < INFINITY ? exp(-absorption * distance) : (float3)(1);
}

// Drops what is not finite, and applies the clamp to light that has met more than one surface.
INLINE float3 tamed(const Bounce* bounce, float3 light, uint surfaces) {
    if (!(light.x + light.y + light.z < INFINITY && smallest(light) >= 0)) return (float3)(0);
    return surfaces > 1 && largest(light) > bounce->clamp ? light * (bounce->clamp / largest(light)) : light;
}

// From the lamps that a ray passes, and from the environment if it escapes. `total` is of the weights at its origin.
INLINE float3 light_along(const Sources* sources, Ray ray, const Path* path, float total) {
    const Frame* frame = sources->frame;
    float3 light = 0;
    if (ray.t_max == INFINITY) {
        const float by_source = environment_weight(sources) / total * environment_density(sources, ray.direction);
        light = environment_radiance(&frame->environment, sources->map, ray.direction) *
                (1 - share_of_sources(sources, by_source, path->throughput.w));
    }
    for (uint i = 0; i < frame->light_count; ++i) {
        global const Light* lamp = sources->lights + i;
        if (lamp->size == 0) continue;
        const LightSample met = meet_lamp(lamp, ray);
        const float weight = largest(met.irradiance) > 0 ? lamp_weight(sources, i, ray.origin) : 0;
        if (weight == 0) continue;
        const float density = lamp_density(lamp, ray.origin, ray.direction, met.distance);
        light += met.irradiance * density * surviving(path->absorption.xyz, met.distance) *
                 (1 - share_of_sources(sources, weight / total * density, path->throughput.w));
    }
    return light;
}

// From a glowing surface that a ray from another surface has met.
INLINE float3 light_of_hit(const Sources* sources, Ray ray, Hit hit, const Surface* surface, float by_surface,
                           float total) {
    const Scene* scene = sources->scene;
    global const Material* material = material_of(scene, surface->corners.w);
    const float by_source = glow_weight(sources, ray.origin) / total *
                            emitter_density(scene, &sources->bounce->glow, hit.primitive, ray.origin, hit.t,
                                            fabs(dot3(surface->normal, ray.direction)));
    const float3 radiance = is_sphere(scene, hit.primitive)
                                ? material->emission.xyz
                                : emission_at(scene, material, surface->corners, surface->weights);
    return radiance * (1 - share_of_sources(sources, by_source, by_surface));
}

INLINE float3 to_bsdf(const Vertex* vertex, float3 direction) {
    return (float3)(dot3(direction, vertex->x), dot3(direction, vertex->y), dot3(direction, vertex->z));
}

// A shading normal can face away from the view. It is then tilted until it just faces it.
INLINE void set_axes(Vertex* vertex, float3 normal, float3 view) {
    const float least = 0.002f;
    const float cosine = dot3(normal, view);
    vertex->z = cosine >= least ? normal : unit_or(along(normal, view, least - cosine), view);
    vertex->x = around(vertex->z, (float3)(1, 0, 0));
    vertex->y = around(vertex->z, (float3)(0, 1, 0));
}

// A ray that leaves on the viewer's side of the shading normal starts over the surface, even if it points into it: it
// then meets the surface again, and no light is lost.
INLINE float3 offset_for(const Vertex* vertex, float3 direction) {
    const Surface* surface = &vertex->surface;
    return dot3(direction, vertex->z) > 0 ? offset_toward(surface, direction)
                                          : along(surface->inset, surface->normal, -surface->clearance);
}

// Of what a ray is inside once it has left the surface that way.
INLINE float3 absorption_toward(const Scene* scene, const Vertex* vertex, float3 direction, float3 so_far) {
    if (vertex->bsdf.glass_odds == 0 || vertex->bsdf.is_thin || dot3(direction, vertex->z) > 0) return so_far;
    return vertex->surface.is_back ? (float3)(0) : material_of(scene, vertex->surface.corners.w)->absorption.xyz;
}

// What one source would give, if the ray to it is not stopped.
INLINE float3 connect(const Sources* sources, const Vertex* vertex, const Path* path, uint2 pixel, float pick,
                      Ray* ray) {
    const bool needs_which = HAS_MAP != 0 || sources->bounce->glow.count > 0;
    const float2 which = needs_which ? random_pair(sources, pixel, FOR_WHICH) : (float2)(0);
    float density;
    const LightSample light =
        draw_source(sources, vertex->surface.position, pick, which, random_pair(sources, pixel, FOR_SOURCE), &density);
    const Scattering scattering = scattering_toward(&vertex->bsdf, to_bsdf(vertex, light.direction));
    *ray = ray_to_sample(&vertex->surface, offset_for(vertex, light.direction), light);
    if (with_ground(sources->frame, *ray, miss()).primitive == GROUND) return (float3)(0);
    const float3 absorption = absorption_toward(sources->scene, vertex, light.direction, path->absorption.xyz);
    return path->throughput.xyz * scattering.value * light.irradiance * surviving(absorption, light.distance) *
           share_of_sources(sources, density, scattering.density);
}

// Turns the path toward its next ray, and says whether it goes on. After its first surface a dim path plays Russian
// roulette: most end, and the others make up for them.
INLINE bool extend(const Sources* sources, const Vertex* vertex, Path* path, uint2 pixel, float fate, Ray* ray) {
    const float3 own = draw_direction(&vertex->bsdf, random_pair(sources, pixel, FOR_LOBE),
                                      random_pair(sources, pixel, FOR_DIRECTION));
    const Scattering scattering = scattering_toward(&vertex->bsdf, own);
    if (!(scattering.density > 0)) return false;
    const float3 throughput = path->throughput.xyz * scattering.value / scattering.density;
    const float survival = sources->bounce->depth == 0 ? 1 : saturate(sqrt(largest(throughput)));
    if (!(largest(throughput) > 0 && fate < survival)) return false;
    ray->direction = unit(own.x * vertex->x + own.y * vertex->y + own.z * vertex->z);
    ray->origin = vertex->surface.position + offset_for(vertex, ray->direction);
    ray->t_min = 0;
    ray->t_max = INFINITY;
    path->throughput = with_w(throughput / survival, scattering.density);
    path->absorption =
        with_w(absorption_toward(sources->scene, vertex, ray->direction, path->absorption.xyz), path->absorption.w);
    return true;
}

// Adds the light that the ray has found to `found`. Returns whether the path scatters, and then fills in the vertex.
INLINE bool arrive(const Sources* sources, global const float* albedos, Ray ray, Hit hit, Path* path, Vertex* vertex,
                   float3* found) {
    const Scene* scene = sources->scene;
    const Frame* frame = sources->frame;
    const bool from_eye = sources->bounce->depth == 0;
    const float total = from_eye ? 1 : total_weight(sources, ray.origin);
    ray.t_max = hit.t;
    if (!from_eye) {
        *found = path->throughput.xyz * light_along(sources, ray, path, total);
    } else if (hit.primitive < 0 && !frame->hides_background) {
        *found = environment_radiance(&frame->environment, sources->map, ray.direction);
    }
    const bool is_last = sources->bounce->depth > sources->bounce->bounces;
    if (hit.primitive < 0) return false;
    if (is_last && hit.primitive != GROUND && !glows(material_of(scene, scene->primitives[hit.primitive].w)))
        return false;

    path->throughput = with_w(path->throughput.xyz * surviving(path->absorption.xyz, hit.t), path->throughput.w);
    vertex->surface = surface_seen(scene, frame, ray, hit);
    const Surface* surface = &vertex->surface;
    // The rarer a direction, the more of the scene it stands for.
    const float footprint =
        fmax(footprint_of(frame, ray, hit, surface), from_eye ? 0 : 0.005f * hit.t * rsqrt(path->throughput.w));
    Finish finish = finish_at(scene, &frame->environment, surface, hit.primitive, footprint);
    if (from_eye && frame->highlight != ~0U)
        finish.color = highlighted(finish.color, object_of(scene, hit.primitive) == frame->highlight);
    if (hit.primitive != GROUND && glows(material_of(scene, surface->corners.w))) {
        const bool as_it_is = from_eye || material_of(scene, surface->corners.w)->unlit;
        *found += path->throughput.xyz *
                  (as_it_is ? finish.emission : light_of_hit(sources, ray, hit, surface, path->throughput.w, total));
    }
    if (is_last) return false;

    const Layers layers = layers_at(scene, surface, hit.primitive, footprint);
    set_axes(vertex, finish.normal, -ray.direction);
    vertex->bsdf = bsdf_of(&finish, &layers, to_bsdf(vertex, -ray.direction), albedos);
    return true;
}

kernel void scatter_paths(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, Bounce bounce,
                          global const Light* restrict lights, global const uint* restrict emitters,
                          global const float* restrict emitter_totals, global const float4* restrict map,
                          global const float* restrict map_totals, global const float* restrict albedos,
                          global const RayRecord* restrict rays, global const Path* restrict paths,
                          global const Hit* restrict hits, global RayRecord* restrict next_rays,
                          global Path* restrict next_paths, global RayRecord* restrict shadow_rays,
                          global float4* restrict pending, global QueueLengths* lengths,
                          global float4* restrict gathered) {
    if (HAS_WORK) {
        OPEN_SCENE;
        const Sources sources = {&scene, &frame, &bounce, lights, emitters, emitter_totals, map, map_totals};
        Path path = paths[ITEM.x];
        Ray ray = ray_of(rays[ITEM.x]);
        const Hit hit = with_ground(&frame, ray, load_hit(hits, ITEM.x));
        const uint index = as_uint(path.absorption.w);
        Vertex vertex;
        float3 found = 0;
        const bool scatters = arrive(&sources, albedos, ray, hit, &path, &vertex, &found);
        found = tamed(&bounce, found, bounce.depth);
        if (bounce.depth == 0) {
            gathered[index] = with_w(found, hit.primitive >= 0 ? 1 : 0);
        } else if (largest(found) > 0) {
            gathered[index] += with_w(found, 0);
        }
        if (scatters) {
            const uint2 pixel = pixel_of(&frame, (uint2)(index % bounce.width, index / bounce.width));
            const float2 picks = random_pair(&sources, pixel, FOR_PICKS);
            const float3 light =
                tamed(&bounce, connect(&sources, &vertex, &path, pixel, picks.x, &ray), bounce.depth + 1);
            if (largest(light) > 0) {
                const uint place = atomic_inc(&lengths[bounce.depth].shadows);
                shadow_rays[place] = record_of(ray);
                pending[place] = with_w(light, path.absorption.w);
            }
            if (extend(&sources, &vertex, &path, pixel, picks.y, &ray)) {
                const uint place = atomic_inc(&lengths[bounce.depth].paths);
                next_rays[place] = record_of(ray);
                next_paths[place] = path;
            }
        }
    }
    SIGN_RECEIPT;
}
