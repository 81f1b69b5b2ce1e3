// One surface further along each path. It gathers the light that the last ray found, queues a shadow ray toward one
// source, and queues the next ray. A sample of a pixel has one path, so the queues' order never reaches the picture.
#include "kernels/common/launch.h"
#include "kernels/integrators/path_state.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sources.h"
#include "kernels/shading/lobes.h"

// Each bounce draws so many pairs of random numbers.
enum { FOR_PICKS, FOR_WHICH, FOR_SOURCE, FOR_LOBE, FOR_DIRECTION, PAIRS_A_BOUNCE };

// A path at a surface.
typedef struct {
    Surface surface;
    Bsdf bsdf;
    float3 x;  // the axes of the BSDF's space
    float3 y;
    float3 z;
    float distance;       // along the ray that met it
    bool is_passed;       // light from its far side is the business of the surface before; see path_state.h
    float3 unlit_in_sun;  // what the sun adds to an unlit surface
} Vertex;

// Here and below, the z of a pixel is its sample.
INLINE float2 random_pair(const Sources* sources, uint3 pixel, uint purpose) {
    return sample_square(pixel.xy, pixel.z, DIMENSION_FIRST_BOUNCE + PAIRS_A_BOUNCE * sources->bounce->depth + purpose);
}

// Drops what is not finite, and applies the clamp to light that has met more than one surface.
INLINE float3 tamed(const Bounce* bounce, float3 light, uint surfaces) {
    if (!(light.x + light.y + light.z < INFINITY && smallest(light) >= 0)) return (float3)(0);
    return surfaces > 1 && largest(light) > bounce->clamp ? light * (bounce->clamp / largest(light)) : light;
}

// From a sun or a lamp that the ray has reached, which a shadow ray would have picked with that chance.
INLINE float3 light_of_lamp(const Sources* sources, Ray ray, const PathState* path, global const Light* lamp,
                            LightSample reached, float chance) {
    const float3 radiance = reached.irradiance * lamp_pdf(lamp, ray.origin, ray.direction, reached.distance);
    const float by_source =
        chance * lamp_pdf(lamp, mis_origin(path, ray), ray.direction, path->behind + reached.distance);
    return radiance * attenuation(sources->scene, path->media, reached.distance) *
           (1 - mis_weight(sources, by_source, path->pdf));
}

INLINE bool may_meet(Ray ray, float4 sphere) {
    const float3 to_center = sphere.xyz - ray.origin;
    const float3 gap = along(to_center, ray.direction, -fmin(fmax(dot3(to_center, ray.direction), 0.0f), ray.t_max));
    return dot3(gap, gap) <= square(sphere.w + 0x1p-13f * largest(fabs(to_center)));
}

// From the lamps that a ray passes. It goes through their tree in the order of the nodes, and skips what it misses.
INLINE float3 light_of_lamps(const Sources* sources, Ray ray, const PathState* path, float total) {
    global const LightNode* root = sources->lights.lamps;
    float3 light = 0;
    global const LightNode* node = root;
    for (uint place = 0; place < root->leaves;) {
        const bool is_near = node->has_area && may_meet(ray, node->sphere);
        if (is_near && node->leaves > 1) {
            ++node;
            continue;
        }
        if (is_near) {
            global const Light* lamp = sources->lights.list + node->light;
            const LightSample reached = meet_lamp(lamp, ray);
            if (largest(reached.irradiance) > 0) {
                const float3 origin = mis_origin(path, ray);
                const float chance = lamps_weight(sources, origin) / total * chance_of_place(root, place, origin);
                light += light_of_lamp(sources, ray, path, lamp, reached, chance);
            }
        }
        place += node->leaves;
        node += 2 * node->leaves - 1;
    }
    return light;
}

// From the lamps that a ray passes, and from the suns and the environment if it escapes. `total` is of the weights at
// `mis_origin`.
INLINE float3 light_along(const Sources* sources, Ray ray, const PathState* path, float total) {
    const Frame* frame = sources->frame;
    float3 light = PICKS_LAMPS ? light_of_lamps(sources, ray, path, total) : (float3)(0);
    if (ray.t_max < INFINITY) return light;
    const float by_source = environment_weight(sources) / total * environment_pdf(sources, ray.direction);
    light += environment_radiance(&frame->environment, sources->map, ray.direction) *
             (1 - mis_weight(sources, by_source, path->pdf));
    for (uint i = 0; i < frame->light_count; ++i) {
        global const Light* sun = sun_of(sources, i);
        const LightSample reached = meet_lamp(sun, ray);
        if (largest(reached.irradiance) > 0 && sun_weight(sun) > 0)
            light += light_of_lamp(sources, ray, path, sun, reached, sun_weight(sun) / total);
    }
    return light;
}

// From an emissive surface that a ray from another surface has met.
INLINE float3 light_of_hit(const Sources* sources, Ray ray, Hit hit, const Surface* surface, const PathState* path,
                           float total) {
    const Scene* scene = sources->scene;
    global const Material* material = material_of(scene, surface->corners.w);
    const float3 origin = mis_origin(path, ray);
    global const Emitter* emitter =
        HAS_EMITTERS ? emitter_of(sources->emitters, sources->bounce->emitter_count, hit) : 0;
    float by_source = 0;
    if (emitter != 0) {
        by_source = emitters_weight(sources, origin) / total *
                    chance_of_place(sources->emitter_tree, emitter->place, origin) *
                    emitter_pdf(scene, emitter->area, hit.primitive, hit.instance, origin, path->behind + hit.t,
                                fabs(dot3(surface->normal, ray.direction)));
    }
    const float3 radiance = is_sphere(scene, hit.primitive)
                                ? material->emission.xyz
                                : emission_at(scene, material, surface->corners, surface->weights);
    return radiance * (1 - mis_weight(sources, by_source, path->pdf));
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

INLINE bool has_solid_glass(const Vertex* vertex) {
    return HAS_GLASS && vertex->bsdf.glass_odds > 0 && !vertex->bsdf.is_thin;
}

// What a ray is inside once it has left the surface. `height` is the z of its direction in the BSDF's space.
INLINE Media media_toward(const Scene* scene, const Vertex* vertex, float height, Media so_far) {
    if (!has_solid_glass(vertex) || height > 0) return so_far;
    return media_beyond(scene, so_far, vertex->surface.corners.w, vertex->surface.is_back);
}

INLINE bool shadows_pass_glass(const Vertex* vertex, float height) {
    const Bsdf* bsdf = &vertex->bsdf;
    const bool is_mirror = bsdf->alpha <= 0.01f && bsdf->gloss_odds + bsdf->glass_odds + bsdf->coat_odds > 0.99f;
    return HAS_GLASS && !is_mirror && !(has_solid_glass(vertex) && (height > 0) == vertex->surface.is_back);
}

// A shadow ray, and what it gives if nothing is in its way.
typedef struct {
    Ray ray;
    float3 light;
    Media media;  // w says whether it stops at glass
} Connection;

INLINE Connection connect(const Sources* sources, const Vertex* vertex, const PathState* path, uint3 pixel,
                          float pick) {
    const bool needs_which = HAS_MAP + HAS_EMITTERS + PICKS_LAMPS != 0;
    const float2 which = needs_which ? random_pair(sources, pixel, FOR_WHICH) : (float2)(0);
    const float3 normal = HAS_GLASS != 0 && vertex->bsdf.glass_odds > 0 ? (float3)(0) : vertex->z;
    float pdf;
    const LightSample light = sample_source(sources, vertex->surface.position, normal, pick, which,
                                            random_pair(sources, pixel, FOR_SOURCE), &pdf);
    const float3 own = to_bsdf(vertex, light.direction);
    const Scattering scattering = scattering_toward(&vertex->bsdf, own);
    Connection connection = {
        ray_to_sample(&vertex->surface, offset_for(vertex, light.direction), light),
        path->throughput * scattering.value * light.irradiance * mis_weight(sources, pdf, scattering.pdf),
        media_toward(sources->scene, vertex, own.z, path->media)};
    connection.media.w = !shadows_pass_glass(vertex, own.z);
    if (vertex->is_passed && own.z < 0) connection.light = 0;
    return connection;
}

INLINE Connection connect_unlit(const Sources* sources, const Vertex* vertex, const PathState* path, uint3 pixel) {
    const LightSample sun = sample_light(sources->lights.list + sources->frame->unlit_sun, vertex->surface.position,
                                         random_pair(sources, pixel, FOR_SOURCE), false);
    Connection connection = {shadow_ray(&vertex->surface, sun), vertex->unlit_in_sun, path->media};
    connection.media.w = 0;
    if (verdict_without_ray(&vertex->surface, sun) != VERDICT_LIT) connection.light = 0;
    return connection;
}

// Turns the path toward its next ray, and says whether it goes on. After its first surface a dim path plays Russian
// roulette: most end, and the others make up for them.
INLINE bool extend(const Sources* sources, const Vertex* vertex, PathState* path, uint3 pixel, float fate, Ray* ray) {
    const float3 own =
        sample_bsdf(&vertex->bsdf, random_pair(sources, pixel, FOR_LOBE), random_pair(sources, pixel, FOR_DIRECTION));
    const Scattering scattering = scattering_toward(&vertex->bsdf, own);
    if (!(scattering.pdf > 0)) return false;
    const float3 throughput = path->throughput * scattering.value / scattering.pdf;
    const float survival = sources->bounce->depth == 0 ? 1 : saturate(sqrt(largest(throughput)));
    if (!(largest(throughput) > 0 && fate < survival)) return false;
    ray->direction = unit(own.x * vertex->x + own.y * vertex->y + own.z * vertex->z);
    ray->origin = vertex->surface.position + offset_for(vertex, ray->direction);
    ray->t_max = INFINITY;
    path->throughput = throughput / survival;
    path->media = media_toward(sources->scene, vertex, own.z, path->media);
    if (vertex->is_passed && own.z < 0) {
        path->behind += vertex->distance;
    } else {
        path->pdf = scattering.pdf;
        path->behind = 0;
        path->shadows_pass_glass = shadows_pass_glass(vertex, own.z);
    }
    return true;
}

// Adds the light that the ray has found to `found`. Returns whether the path scatters, and then fills in the vertex.
INLINE bool arrive(const Sources* sources, global const float* albedos, Ray ray, Hit hit, PathState* path,
                   Vertex* vertex, float3* found) {
    const Scene* scene = sources->scene;
    const Frame* frame = sources->frame;
    const bool from_eye = sources->bounce->depth == 0;
    const float total = from_eye ? 1 : total_weight(sources, mis_origin(path, ray));
    ray.t_max = hit.t;
    if (!from_eye) {
        *found = path->throughput * light_along(sources, ray, path, total);
    } else if (hit.primitive < 0 && !frame->hides_background) {
        *found = background_radiance(frame, sources->map, ray.direction);
    }
    const bool is_last = sources->bounce->depth > sources->bounce->bounces;
    if (hit.primitive < 0) return false;
    if (is_last && hit.primitive != GROUND && !is_emissive(material_of(scene, part_of(scene, hit)))) return false;

    path->throughput *= attenuation(scene, path->media, hit.t);
    vertex->surface = surface_seen(scene, frame, ray, hit);
    const Surface* surface = &vertex->surface;
    // The rarer a direction, the more of the scene it stands for.
    const float footprint =
        fmax(footprint_of(frame, ray, hit, surface), from_eye ? 0 : 0.005f * hit.t * reciprocal_sqrt(path->pdf));
    MaterialParams params = material_params_at(scene, &frame->environment, surface, hit.primitive, footprint);
    if (from_eye && frame->highlight != ~0U)
        params.color = highlighted(params.color, object_of(scene, hit) == frame->highlight);
    vertex->unlit_in_sun = 0;
    if (params.is_unlit) {
        const float3 in_sun = path->throughput * unlit_radiance(frame, params.emission, (float3)(1));
        if (frame->unlit_sun != NO_LIGHT && !is_last) vertex->unlit_in_sun = (1 - UNLIT_IN_SHADOW) * in_sun;
        *found += in_sun - vertex->unlit_in_sun;
    } else if (hit.primitive != GROUND && is_emissive(material_of(scene, surface->corners.w))) {
        *found +=
            path->throughput * (from_eye ? params.emission : light_of_hit(sources, ray, hit, surface, path, total));
    }
    if (is_last) return false;

    const Layers layers = layers_at(scene, surface, hit.primitive, footprint, path->media);
    set_axes(vertex, params.normal, -ray.direction);
    vertex->bsdf = bsdf_of(&params, &layers, to_bsdf(vertex, -ray.direction), albedos);
    vertex->distance = hit.t;
    // No shadow ray sees glass that casts no shadow.
    vertex->is_passed =
        HAS_GLASS && !from_eye && layers.transmission > 0 &&
        (path->shadows_pass_glass || (flags_of(scene, surface->corners.w, hit.instance) & PART_STOPS_LIGHT) == 0);
    return true;
}

// The paths that have reached a surface, and what that is.
#define INCOMING_PARAMETERS \
    global const RayRecord *restrict rays, global const Path *restrict paths, global const Hit *restrict hits
// The queue of the paths that go on, that of their shadow rays, and the lengths of both.
#define OUTGOING_PARAMETERS                                                                                         \
    global RayRecord *restrict next_rays, global Path *restrict next_paths, global RayRecord *restrict shadow_rays, \
        global Media *restrict shadow_media, global float4 *restrict pending, global QueueLengths *lengths

kernel void scatter_paths(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, Bounce bounce, SOURCE_PARAMETERS,
                          global const float* restrict albedos, INCOMING_PARAMETERS, OUTGOING_PARAMETERS,
                          global float4* restrict gathered) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_SOURCES;
        PathState path = load_path(paths[ITEM.x], rays[ITEM.x]);
        Ray ray = ray_of(rays[ITEM.x]);
        Hit hit = with_ground(&frame, ray, load_hit(hits, ITEM.x));
        if (bounce.depth == 0) hit = as_shown(&frame, hit);
        Vertex vertex;
        float3 found = 0;
        const bool scatters = arrive(&sources, albedos, ray, hit, &path, &vertex, &found);
        found = tamed(&bounce, found, bounce.depth);
        if (bounce.depth == 0) {
            gathered[path.pixel] = with_w(found, hit.primitive >= 0 ? 1 : 0);
        } else if (largest(found) > 0) {
            gathered[path.pixel] += with_w(found, 0);
        }
        if (scatters) {
            const uint index = path.pixel % bounce.area;
            const uint2 at = pixel_of(&frame, (uint2)(index % bounce.width, index / bounce.width));
            const uint3 pixel = (uint3)(at.x, at.y, frame.sample + path.pixel / bounce.area);
            const float2 picks = random_pair(&sources, pixel, FOR_PICKS);
            const Connection connection = largest(vertex.unlit_in_sun) > 0
                                              ? connect_unlit(&sources, &vertex, &path, pixel)
                                              : connect(&sources, &vertex, &path, pixel, picks.x);
            const float3 light = tamed(&bounce, connection.light, bounce.depth + 1);
            if (largest(light) > 0 && !is_buried(&frame, connection.ray)) {
                const uint place = atomic_inc(&lengths[bounce.depth].shadows);
                shadow_rays[place] = record_of(connection.ray);
                if (HAS_GLASS) shadow_media[place] = connection.media;
                pending[place] = with_w(light, as_float(path.pixel));
            }
            if (extend(&sources, &vertex, &path, pixel, picks.y, &ray)) {
                const uint place = atomic_inc(&lengths[bounce.depth].paths);
                store_path(&path, ray, next_paths + place, next_rays + place);
            }
        }
    }
    COUNT_COMPLETION;
}
