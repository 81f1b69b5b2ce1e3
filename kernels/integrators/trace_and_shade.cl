// Direct lighting in one kernel, for frames in which a visibility bit for each light and pixel is not enough: where
// there is glass, or the whole environment casts shadows. A camera ray goes on through every surface that transmits it.
// The tally is the number of rays cast.
#define ORDERED_TRANSPARENCY 1
#include "kernels/film/film.h"
#include "kernels/lights/direct_light.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sky_rays.h"
#include "kernels/shading/transmittance.h"

// A camera ray ends after this many surfaces, or when its throughput falls this low.
#define MAX_LAYERS 32
#define MIN_THROUGHPUT 2e-3f

typedef struct {
    const Scene* scene;
    const Tree* tree;
    Stack stack;
    const Frame* frame;
    const Lights* lights;
    global const float4* map;
    uint2 pixel;
    uint ray_count;
} Shader;

// The shadow rays go to the lights, then to the sky, and then in the direction of the specular reflection. One loop
// takes them all, so that the traversal code is inlined only once for them.
INLINE float3 shade_surface(Shader* shader, const Surface* surface, const MaterialParams* params, float3 to_eye,
                            Media media) {
    const Frame* frame = shader->frame;
    const Environment* environment = &frame->environment;
    const bool has_specular = params->specular + params->metallic > 0;
    const uint sky_rays_end = frame->light_count + frame->sky_rays;
    const float3 mirror = reflect_about(params->normal, to_eye);
    float3 ambient = frame->sky_rays > 0 ? (float3)(0) : unshadowed_ambient(params, to_eye, environment, shader->map);
    float3 mirrored = has_specular ? diffuse_environment(environment, shader->map, mirror) : (float3)(0);
    float3 unlit = params->is_unlit && frame->unlit_sun != NO_LIGHT ? (float3)(0) : (float3)(1);
    float3 direct = 0;
    for (uint i = 0; i < sky_rays_end + (frame->sky_rays > 0 && has_specular); ++i) {
        if (params->is_unlit && !is_unlit_sun(frame, i)) continue;
        LightSample light = {mirror, INFINITY, (float3)(0), true};
        if (i < frame->light_count) {
            light = light_for_pixel(frame, shader->lights, i, shader->pixel, surface);
            if (verdict_without_ray(surface, light) != VERDICT_LIT) continue;
        } else if (i < sky_rays_end) {
            light = sample_sky(frame, surface, shader->pixel, frame->sample * frame->sky_rays + i - frame->light_count);
        }
        const Ray ray = shadow_ray(surface, light);
        const ShadowQuery query = {0};
        float3 transmittance = 0;
        if (!is_blocked_by_ground(frame, ray)) {
            transmittance =
                trace_transmittance(shader->scene, shader->tree, shader->stack, ray, media, query).transmittance;
            ++shader->ray_count;
        }
        if (params->is_unlit) {
            unlit = transmittance;
        } else if (i < frame->light_count) {
            direct += transmittance * reflected_light(params, to_eye, light);
        } else if (i < sky_rays_end) {
            ambient +=
                transmittance * diffuse_environment(environment, shader->map, light.direction) / (float)frame->sky_rays;
        } else {
            mirrored *= transmittance;
        }
    }
    if (params->is_unlit) return unlit_radiance(frame, params->emission, unlit);
    return params->emission + reflected_environment(params, to_eye, ambient, mirrored) + direct;
}

// A camera ray, and what it has gathered so far.
typedef struct {
    Ray ray;
    Media media;
    float3 throughput;
    float3 light;
    float t_previous;       // the ray's t at the last surface
    float distance_before;  // the length of the rays before this one
    float transparency;     // the fraction of the pixel that has passed only through the gaps of alpha-blended surfaces
} CameraPath;

// Starts a new ray from the surface, on the normal's side if `side` is 1 and on the other if it is -1.
INLINE void redirect(CameraPath* path, const Surface* surface, float3 direction, float side) {
    const Ray ray = {surface->position + along(surface->edge_offset, surface->normal, side * surface->normal_offset),
                     direction, 0, INFINITY};
    path->ray = ray;
    path->distance_before += path->t_previous;
    path->t_previous = 0;
}

// Adds the surface's shaded light, and sends the ray on. Solid glass refracts it, or reflects it past the critical
// angle (total internal reflection).
INLINE void shade_and_continue(Shader* shader, CameraPath* path, Hit hit) {
    const Scene* scene = shader->scene;
    const Frame* frame = shader->frame;
    const float3 to_eye = -path->ray.direction;
    const Surface surface = surface_or_ground_at(scene, frame, path->ray, hit);
    const float footprint = footprint_of(frame, path->ray, make_hit(path->distance_before + hit.t, 0, 0, 0), &surface);
    MaterialParams params = material_params_at(scene, &frame->environment, &surface, hit.primitive, footprint);
    if (frame->highlight != ~0U) params.color = highlighted(params.color, object_of(scene, hit) == frame->highlight);
    path->throughput *= attenuation(scene, path->media, hit.t - path->t_previous);
    path->t_previous = hit.t;

    float coverage = 1;
    float3 glass_fraction = 0;
    const Media media_before = path->media;
    if (hit.primitive != GROUND && is_glass(scene, surface.corners.w)) {
        const Layers layers = layers_at(scene, &surface, hit.primitive, footprint, media_before);
        const float3 normal = dot3(params.normal, to_eye) > 0 ? params.normal : surface.normal;
        float cosine = saturate(dot3(normal, to_eye));
        coverage = coverage_at(scene, &surface, hit.primitive);
        if (is_solid(&layers) && coverage == 1) {
            if (fresnel_dielectric(cosine, layers.eta) == 1) {
                redirect(path, &surface, reflect_about(normal, to_eye), 1);
                path->transparency = 0;
                return;
            }
            redirect(path, &surface, refract_through(normal, to_eye, layers.eta), -1);
            if (layers.eta < 1) cosine = -dot3(normal, path->ray.direction);
        } else {
            pass_glass(&path->ray, hit.t);
        }
        if (is_solid(&layers)) path->media = media_beyond(scene, media_before, surface.corners.w, surface.is_back);
        glass_fraction = glass_transmittance(&params, &layers, cosine);
        params.color *= 1 - layers.transmission * (1 - params.metallic);
        params.specular = fmax(params.specular, layers.transmission);
        if (layers.transmission > 0) params.ior = layers.eta;
    }
    path->light += path->throughput * coverage * shade_surface(shader, &surface, &params, to_eye, media_before);
    path->throughput *= 1 - coverage + coverage * glass_fraction;
    path->transparency *= 1 - coverage;
}

// `known` is the pixel's first hit, or null. Returns the number of rays cast.
ITEM_FUNCTION uint shade_pixel(Scene scene, Tree tree, Lights lights, const Frame* restrict frame, uint2 item,
                               global const float4* restrict map, global const Hit* restrict known, FILM_PARAMETERS) {
    OPEN_STACK(stack, tree.stacks);
    Shader shader = {&scene, &tree, stack, frame, &lights, map, pixel_of(frame, item), 0};
    CameraPath path = {pinhole_ray(frame, shader.pixel), (Media)(0), (float3)(1), (float3)(0), 0, 0, 1};
    for (uint layer = 0; layer < (HAS_GLASS ? MAX_LAYERS : 1) && max_component(path.throughput) > MIN_THROUGHPUT;
         ++layer) {
        TraversalLog visits = {0};
        path.ray = clip_to_section(frame, path.ray);
        const bool is_known = known != 0 && layer == 0;
        Hit hit = is_known ? load_hit(known, 0)
                           : traverse_with_stack(stack, &scene, &tree, path.ray, PART_STOPS_VIEW, false, &visits);
        hit = with_ground(frame, path.ray, hit);
        if (path.transparency > 0) hit = hide_ground_hit(frame, hit);
        shader.ray_count += !is_known;
        if (hit.primitive < 0) {
            const float3 shown = path.throughput - (frame->hides_background ? path.transparency : 0);
            path.light += shown * background_radiance(frame, map, path.ray.direction);
            break;
        }
        shade_and_continue(&shader, &path, hit);
    }
    // The film counts whole hits, so a blended surface counts as hit in a fraction of the samples that equals its
    // coverage.
    const float coverage_sample =
        frame->through_pixel_center ? 0.5f : sample_2d(shader.pixel, frame->sample, DIMENSION_COVERAGE).x;
    add_light(frame, item, path.light, coverage_sample >= path.transparency, film, sums_squares, aovs);
    return shader.ray_count;
}

// With `has_hits`, `trace_primary` has already found each pixel's first surface.
kernel void trace_and_shade(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, LIGHT_PARAMETERS,
                            global const float4* restrict map, uint has_hits, global const Hit* restrict hits,
                            FILM_PARAMETERS) {
    OPEN_TALLY;
    uint ray_count = 0;
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        OPEN_TREE;
        ray_count = shade_pixel(scene, tree, lights, &frame, ITEM, map, has_hits ? stored_hit(hits, ITEM_INDEX) : 0,
                                film, sums_squares, aovs);
    }
    COUNT_COMPLETION_WITH_TALLY(ray_count);
}
