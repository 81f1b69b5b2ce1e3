// The path tracer's shading stage, which takes each path one vertex further. It adds the emission that the last ray
// found, queues a shadow ray toward one source (next-event estimation), and samples the BSDF for the next ray. Multiple
// importance sampling (MIS) weighs the two ways of finding light. A sample of a pixel has one path, so the order of the
// queues never affects the picture.
#include "kernels/common/launch.h"
#include "kernels/integrators/path_order.h"
#include "kernels/integrators/path_state.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sources.h"
#include "kernels/shading/lobes.h"

// The pairs of random numbers that each bounce draws.
enum { FOR_SOURCE_AND_ROULETTE, FOR_LIGHT_CHOICE, FOR_LIGHT_POINT, FOR_LOBE, FOR_DIRECTION, PAIRS_PER_BOUNCE };

// A path vertex: the surface that a ray has hit, and its BSDF.
typedef struct {
    Surface surface;
    Bsdf bsdf;
    float3 x;  // the axes of the shading frame
    float3 y;
    float3 z;
    float distance;        // along the ray that hit it
    bool is_pass_through;  // the previous vertex samples the light on its far side; see path_state.h
    bool is_last;          // the path has no bounce left, so it can only go on through clear glass
    float3 unlit_in_sun;   // what the sun adds to an unlit surface
} Vertex;

// Here and below, the z of a pixel is its sample.
INLINE float2 random_pair(const Sources* sources, uint3 pixel, uint purpose) {
    return sample_2d(pixel.xy, pixel.z, DIMENSION_FIRST_BOUNCE + PAIRS_PER_BOUNCE * sources->bounce->depth + purpose);
}

// The firefly clamp: limits light that has scattered at more than one surface. Also drops values that are negative or
// not finite.
INLINE float3 clamp_fireflies(const Bounce* bounce, float3 light, uint surfaces) {
    if (!(light.x + light.y + light.z < INFINITY && min_component(light) >= 0)) return (float3)(0);
    return surfaces > 1 && max_component(light) > bounce->clamp ? light * (bounce->clamp / max_component(light))
                                                                : light;
}

// The MIS-weighted radiance from a sun or a lamp that the ray has hit. Next-event estimation would have picked that
// light with `probability`.
INLINE float3 weighted_light_radiance(const Sources* sources, Ray ray, const PathState* path, global const Light* lamp,
                                      LightSample light_hit, float probability) {
    const float3 radiance = light_hit.irradiance * light_pdf(lamp, ray.origin, ray.direction, light_hit.distance);
    const float light_sampling_pdf =
        probability * light_pdf(lamp, mis_origin(path, ray), ray.direction, path->distance_before + light_hit.distance);
    return radiance * attenuation(sources->scene, path->media, light_hit.distance) *
           (1 - mis_weight(sources, light_sampling_pdf, path->pdf));
}

INLINE bool may_intersect(Ray ray, float4 sphere) {
    const float3 to_center = sphere.xyz - ray.origin;
    const float3 gap = along(to_center, ray.direction, -fmin(fmax(dot3(to_center, ray.direction), 0.0f), ray.t_max));
    return dot3(gap, gap) <= square(sphere.w + 0x1p-13f * max_component(fabs(to_center)));
}

// The radiance from the lamps that a ray passes through. It traverses the light tree without a stack, in the order of
// the nodes, and skips the subtrees that the ray misses.
INLINE float3 radiance_from_lamps(const Sources* sources, Ray ray, const PathState* path, float total_importance) {
    global const LightNode* root = sources->lights.lamps;
    float3 light = 0;
    global const LightNode* node = root;
    for (uint leaf_index = 0; leaf_index < root->leaves;) {
        const bool is_near = node->has_area && may_intersect(ray, node->sphere);
        if (is_near && node->leaves > 1) {
            ++node;
            continue;
        }
        if (is_near) {
            global const Light* lamp = sources->lights.list + node->light;
            const LightSample light_hit = intersect_light(lamp, ray);
            if (max_component(light_hit.irradiance) > 0) {
                const float3 origin = mis_origin(path, ray);
                const float probability =
                    lamps_weight(sources, origin) / total_importance * light_tree_pmf(root, leaf_index, origin);
                light += weighted_light_radiance(sources, ray, path, lamp, light_hit, probability);
            }
        }
        leaf_index += node->leaves;
        node += 2 * node->leaves - 1;
    }
    return light;
}

// The radiance from the lamps that a ray passes through, and from the suns and the environment if it escapes.
// `total_importance` is `total_weight` at `mis_origin`.
INLINE float3 radiance_along_ray(const Sources* sources, Ray ray, const PathState* path, float total_importance) {
    const Frame* frame = sources->frame;
    float3 light = PICKS_LAMPS ? radiance_from_lamps(sources, ray, path, total_importance) : (float3)(0);
    if (ray.t_max < INFINITY) return light;
    const float light_sampling_pdf =
        environment_weight(sources) / total_importance * environment_pdf(sources, ray.direction);
    light += environment_radiance(&frame->environment, sources->map, ray.direction) *
             (1 - mis_weight(sources, light_sampling_pdf, path->pdf));
    for (uint i = 0; i < frame->light_count; ++i) {
        global const Light* sun = sun_of(sources, i);
        const LightSample light_hit = intersect_light(sun, ray);
        if (max_component(light_hit.irradiance) > 0 && sun_weight(sun) > 0)
            light += weighted_light_radiance(sources, ray, path, sun, light_hit, sun_weight(sun) / total_importance);
    }
    return light;
}

// The MIS-weighted radiance from an emissive surface that a BSDF-sampled ray has hit.
INLINE float3 radiance_from_emitter(const Sources* sources, Ray ray, Hit hit, const Surface* surface,
                                    const PathState* path, float total_importance) {
    const Scene* scene = sources->scene;
    global const Material* material = material_of(scene, surface->corners.w);
    const float3 origin = mis_origin(path, ray);
    global const Emitter* emitter =
        HAS_EMITTERS ? emitter_of(sources->emitters, sources->bounce->emitter_count, hit) : 0;
    float light_sampling_pdf = 0;
    if (emitter != 0) {
        light_sampling_pdf = emitters_weight(sources, origin) / total_importance *
                             light_tree_pmf(sources->emitter_tree, emitter->leaf_index, origin) *
                             emitter_pdf(scene, emitter->area, hit.primitive, hit.instance, origin,
                                         path->distance_before + hit.t, fabs(dot3(surface->normal, ray.direction)));
    }
    const float3 radiance = is_sphere(scene, hit.primitive)
                                ? material->emission.xyz
                                : emission_at(scene, material, surface->corners, surface->barycentrics);
    return radiance * (1 - mis_weight(sources, light_sampling_pdf, path->pdf));
}

INLINE float3 to_shading_frame(const Vertex* vertex, float3 direction) {
    return (float3)(dot3(direction, vertex->x), dot3(direction, vertex->y), dot3(direction, vertex->z));
}

// A shading normal can face away from the view. The normal is then tilted until it just faces the view.
INLINE void set_shading_frame(Vertex* vertex, float3 normal, float3 view) {
    const float min_cosine = 0.002f;
    const float cosine = dot3(normal, view);
    vertex->z = cosine >= min_cosine ? normal : unit_or(along(normal, view, min_cosine - cosine), view);
    vertex->x = from_local_frame(vertex->z, (float3)(1, 0, 0));
    vertex->y = from_local_frame(vertex->z, (float3)(0, 1, 0));
}

// A ray that leaves on the viewer's side of the shading normal starts over the surface, even if it points into it: it
// then hits the surface again, and no light is lost.
INLINE float3 spawn_offset(const Vertex* vertex, float3 direction) {
    const Surface* surface = &vertex->surface;
    return dot3(direction, vertex->z) > 0 ? ray_origin_offset(surface, direction)
                                          : along(surface->edge_offset, surface->normal, -surface->normal_offset);
}

INLINE bool has_solid_glass(const Vertex* vertex) {
    return HAS_GLASS && vertex->bsdf.glass_probability > 0 && !vertex->bsdf.is_thin;
}

// The media that a ray is inside once it has left the surface. `cos_theta` is the z of its direction in the shading
// frame.
INLINE Media media_toward(const Scene* scene, const Vertex* vertex, float cos_theta, Media current) {
    if (!has_solid_glass(vertex) || cos_theta > 0) return current;
    return media_beyond(scene, current, vertex->surface.corners.w, vertex->surface.is_back);
}

INLINE bool shadows_pass_glass(const Vertex* vertex, float cos_theta) {
    const Bsdf* bsdf = &vertex->bsdf;
    const bool is_mirror =
        bsdf->alpha <= 0.01f && bsdf->specular_probability + bsdf->glass_probability + bsdf->coat_probability > 0.99f;
    return HAS_GLASS && !is_mirror && !(has_solid_glass(vertex) && (cos_theta > 0) == vertex->surface.is_back);
}

// Whether the path may leave the vertex in that direction without using up a bounce. It may go through clear glass. It
// may also take the glass's weak reflection, which a stack of panes repeats many times, but not a strong one: total
// internal reflection can trap a path for ever.
INLINE bool is_free_direction(const Vertex* vertex, const PathState* path, float cos_theta) {
    const float max_alpha = 0.0401f;  // a roughness of 0.2
    const Bsdf* bsdf = &vertex->bsdf;
    if (!HAS_GLASS || bsdf->glass_probability == 0 || bsdf->alpha > max_alpha ||
        path->free_vertices == MAX_FREE_VERTICES)
        return false;
    return cos_theta < 0 ||
           (!vertex->is_last && bsdf->glass_probability > 0.9f && fresnel_dielectric(bsdf->view.z, bsdf->eta) < 0.5f);
}

// A shadow ray, and the light that it contributes if nothing blocks it.
typedef struct {
    Ray ray;
    float3 light;
    Media media;  // w says whether it stops at glass
} Connection;

INLINE Connection estimate_next_event(const Sources* sources, const Vertex* vertex, const PathState* path, uint3 pixel,
                                      float pick) {
    const bool needs_choice = HAS_MAP + HAS_EMITTERS + PICKS_LAMPS != 0;
    const float2 choice = needs_choice ? random_pair(sources, pixel, FOR_LIGHT_CHOICE) : (float2)(0);
    const float3 normal = HAS_GLASS != 0 && vertex->bsdf.glass_probability > 0 ? (float3)(0) : vertex->z;
    float pdf;
    const LightSample light = sample_source(sources, vertex->surface.position, normal, pick, choice,
                                            random_pair(sources, pixel, FOR_LIGHT_POINT), &pdf);
    const float3 local_direction = to_shading_frame(vertex, light.direction);
    const BsdfEval eval = evaluate_bsdf(&vertex->bsdf, local_direction);
    Connection connection = {ray_to_sample(&vertex->surface, spawn_offset(vertex, light.direction), light),
                             path->throughput * eval.value * light.irradiance * mis_weight(sources, pdf, eval.pdf),
                             media_toward(sources->scene, vertex, local_direction.z, path->media)};
    connection.media.w = !shadows_pass_glass(vertex, local_direction.z);
    if (local_direction.z < 0 ? vertex->is_pass_through : vertex->is_last) connection.light = 0;
    return connection;
}

INLINE Connection estimate_next_event_unlit(const Sources* sources, const Vertex* vertex, const PathState* path,
                                            uint3 pixel) {
    const LightSample sun = sample_light(sources->lights.list + sources->frame->unlit_sun, vertex->surface.position,
                                         random_pair(sources, pixel, FOR_LIGHT_POINT), false);
    Connection connection = {shadow_ray(&vertex->surface, sun), vertex->unlit_in_sun, path->media};
    connection.media.w = 0;
    if (verdict_without_ray(&vertex->surface, sun) != VERDICT_LIT) connection.light = 0;
    return connection;
}

// Samples the BSDF for the path's next ray, and returns whether the path goes on. After the first vertex, Russian
// roulette ends most dim paths, and scales up the throughput of the survivors to make up for them.
INLINE bool extend_path(const Sources* sources, const Vertex* vertex, PathState* path, uint3 pixel,
                        float roulette_sample, Ray* ray) {
    const float3 local_direction =
        sample_bsdf(&vertex->bsdf, random_pair(sources, pixel, FOR_LOBE), random_pair(sources, pixel, FOR_DIRECTION));
    const BsdfEval eval = evaluate_bsdf(&vertex->bsdf, local_direction);
    const bool is_free = is_free_direction(vertex, path, local_direction.z);
    if (!(eval.pdf > 0) || (vertex->is_last && !is_free)) return false;
    path->free_vertices += is_free;
    const float3 throughput = path->throughput * eval.value / eval.pdf;
    const float survival_probability = sources->bounce->depth == 0 ? 1 : saturate(sqrt(max_component(throughput)));
    if (!(max_component(throughput) > 0 && roulette_sample < survival_probability)) return false;
    ray->direction =
        unit(local_direction.x * vertex->x + local_direction.y * vertex->y + local_direction.z * vertex->z);
    ray->origin = vertex->surface.position + spawn_offset(vertex, ray->direction);
    ray->t_max = INFINITY;
    path->throughput = throughput / survival_probability;
    path->media = media_toward(sources->scene, vertex, local_direction.z, path->media);
    if (vertex->is_pass_through && local_direction.z < 0) {
        path->distance_before += vertex->distance;
    } else {
        path->pdf = eval.pdf;
        path->distance_before = 0;
        path->shadows_pass_glass = shadows_pass_glass(vertex, local_direction.z);
    }
    return true;
}

// Adds the light that the ray has found to `radiance`. Returns whether the path scatters, and if so fills in the
// vertex.
INLINE bool process_hit(const Sources* sources, global const float* albedos, Ray ray, Hit hit, PathState* path,
                        Vertex* vertex, float3* radiance) {
    const Scene* scene = sources->scene;
    const Frame* frame = sources->frame;
    const bool is_camera_ray = sources->bounce->depth == 0;
    const float total_importance = is_camera_ray ? 1 : total_weight(sources, mis_origin(path, ray));
    ray.t_max = hit.t;
    if (!is_camera_ray) {
        *radiance = path->throughput * radiance_along_ray(sources, ray, path, total_importance);
    } else if (hit.primitive < 0 && !frame->hides_background) {
        *radiance = background_radiance(frame, sources->map, ray.direction);
    }
    const bool is_last = sources->bounce->depth - path->free_vertices > sources->bounce->bounces;
    if (hit.primitive < 0) return false;
    if (is_last && hit.primitive != GROUND && !is_emissive(material_of(scene, part_of(scene, hit))) &&
        !is_glass(scene, part_of(scene, hit)))
        return false;

    path->throughput *= attenuation(scene, path->media, hit.t);
    vertex->surface = surface_or_ground_at(scene, frame, ray, hit);
    const Surface* surface = &vertex->surface;
    // The lower a direction's pdf, the wider the texture footprint that its ray stands for.
    const float footprint =
        fmax(footprint_of(frame, ray, hit, surface), is_camera_ray ? 0 : 0.005f * hit.t * reciprocal_sqrt(path->pdf));
    MaterialParams params = material_params_at(scene, &frame->environment, surface, hit.primitive, footprint);
    if (is_camera_ray && frame->highlight != ~0U)
        params.color = highlighted(params.color, object_of(scene, hit) == frame->highlight);
    vertex->unlit_in_sun = 0;
    if (params.is_unlit) {
        const float3 in_sun = path->throughput * unlit_radiance(frame, params.emission, (float3)(1));
        if (frame->unlit_sun != NO_LIGHT && !is_last) vertex->unlit_in_sun = (1 - UNLIT_IN_SHADOW) * in_sun;
        *radiance += in_sun - vertex->unlit_in_sun;
    } else if (hit.primitive != GROUND && is_emissive(material_of(scene, surface->corners.w))) {
        *radiance += path->throughput *
                     (is_camera_ray ? params.emission
                                    : radiance_from_emitter(sources, ray, hit, surface, path, total_importance));
    }
    if (is_last && !HAS_GLASS) return false;

    const Layers layers = layers_at(scene, surface, hit.primitive, footprint, path->media);
    set_shading_frame(vertex, params.normal, -ray.direction);
    vertex->bsdf = bsdf_of(&params, &layers, to_shading_frame(vertex, -ray.direction), albedos);
    vertex->distance = hit.t;
    // No shadow ray sees glass that casts no shadow.
    vertex->is_pass_through =
        HAS_GLASS && !is_camera_ray && layers.transmission > 0 &&
        (path->shadows_pass_glass || (flags_of(scene, surface->corners.w, hit.instance) & PART_STOPS_LIGHT) == 0);
    vertex->is_last = is_last;
    return !is_last || is_free_direction(vertex, path, -1);
}

// The incoming queue: the paths, their rays and the rays' hits.
#define INCOMING_PARAMETERS \
    global const RayRecord *restrict rays, global const Path *restrict paths, global const Hit *restrict hits
// The queue of the paths that go on, that of their shadow rays, and the lengths of both.
#define OUTGOING_PARAMETERS                                                                                         \
    global RayRecord *restrict next_rays, global Path *restrict next_paths, global RayRecord *restrict shadow_rays, \
        global Media *restrict shadow_media, global float4 *restrict pending, global QueueLengths *lengths

ITEM_FUNCTION void scatter_path(const Sources* restrict sources, uint index, global const float* restrict albedos,
                                INCOMING_PARAMETERS, OUTGOING_PARAMETERS, global float4* restrict gathered) {
    const Frame* frame = sources->frame;
    const Bounce* bounce = sources->bounce;
    PathState path = load_path(bounce->depth == 0 ? new_path(index) : paths[index], rays[index]);
    Ray ray = ray_of(rays[index]);
    Hit hit = with_ground(frame, ray, load_hit(hits, index));
    if (bounce->depth == 0) hit = hide_ground_hit(frame, hit);
    Vertex vertex;
    float3 radiance = 0;
    const bool scatters = process_hit(sources, albedos, ray, hit, &path, &vertex, &radiance);
    radiance = clamp_fireflies(bounce, radiance, bounce->depth);
    if (bounce->depth == 0) {
        gathered[path.index] = with_w(radiance, hit.primitive >= 0 ? 1 : 0);
    } else if (max_component(radiance) > 0) {
        gathered[path.index] += with_w(radiance, 0);
    }
    if (scatters) {
        const uint3 pixel = (uint3)(frame->corner.x, frame->corner.y, frame->sample) +
                            place_of_path(path.index, bounce->size, bounce->samples);
        const float2 picks = random_pair(sources, pixel, FOR_SOURCE_AND_ROULETTE);
        const Connection connection = max_component(vertex.unlit_in_sun) > 0
                                          ? estimate_next_event_unlit(sources, &vertex, &path, pixel)
                                          : estimate_next_event(sources, &vertex, &path, pixel, picks.x);
        const float3 light = clamp_fireflies(bounce, connection.light, bounce->depth + 1);
        if (max_component(light) > 0 && !is_blocked_by_ground(frame, connection.ray)) {
            const uint slot = atomic_inc(&lengths[bounce->depth].shadows);
            shadow_rays[slot] = record_of(connection.ray);
            if (HAS_GLASS) shadow_media[slot] = connection.media;
            pending[slot] = with_w(light, as_float(path.index));
        }
        if (extend_path(sources, &vertex, &path, pixel, picks.y, &ray)) {
            const uint slot = atomic_inc(&lengths[bounce->depth].paths);
            store_path(&path, ray, next_paths + slot, next_rays + slot);
        }
    }
}

kernel void scatter_paths(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, Bounce bounce, SOURCE_PARAMETERS,
                          global const float* restrict albedos, INCOMING_PARAMETERS, OUTGOING_PARAMETERS,
                          global float4* restrict gathered) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_SOURCES;
        scatter_path(&sources, ITEM.x, albedos, rays, paths, hits, next_rays, next_paths, shadow_rays, shadow_media,
                     pending, lengths, gathered);
    }
    COUNT_COMPLETION;
}
