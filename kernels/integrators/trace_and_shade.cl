// Direct light in one kernel, for frames in which a bit for each light and pixel is not enough: where there is glass,
// or the whole environment casts shadows. A pixel's ray goes on through every surface that lets it. The tally is the
// number of rays cast.
#define LAYERED 1
#include "kernels/film/film.h"
#include "kernels/lights/direct_light.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sky_rays.h"
#include "kernels/shading/transmittance.h"

// Behind so many surfaces, or with so little left, a pixel's ray ends.
#define MOST_LAYERS 32
#define LEAST_THROUGHPUT 2e-3f

typedef struct {
    const Scene* scene;
    const Tree* tree;
    Stack stack;
    const Frame* frame;
    const Lights* lights;
    global const float4* map;
    uint2 pixel;
    uint cast;
} Shader;

// The shadow rays go to the lights, then to the sky, and then to what the gloss mirrors. One loop takes them all, so
// that the kernel holds one traversal for them.
INLINE float3 shade_surface(Shader* shader, const Surface* surface, const MaterialParams* params, float3 to_eye,
                            Media media) {
    const Frame* frame = shader->frame;
    const Environment* environment = &frame->environment;
    const bool has_gloss = params->specular + params->metallic > 0;
    const uint skies = frame->light_count + frame->sky_rays;
    const float3 mirror = mirrored_in(params->normal, to_eye);
    float3 fill = frame->sky_rays > 0 ? (float3)(0) : unshadowed_fill(params, to_eye, environment, shader->map);
    float3 mirrored = has_gloss ? diffuse_environment(environment, shader->map, mirror) : (float3)(0);
    float3 unlit = params->is_unlit && frame->unlit_sun != NO_LIGHT ? (float3)(0) : (float3)(1);
    float3 direct = 0;
    for (uint i = 0; i < skies + (frame->sky_rays > 0 && has_gloss); ++i) {
        if (params->is_unlit && !is_unlit_sun(frame, i)) continue;
        LightSample light = {mirror, INFINITY, (float3)(0), true};
        if (i < frame->light_count) {
            light = light_for_pixel(frame, shader->lights, i, shader->pixel, surface);
            if (verdict_without_ray(surface, light) != VERDICT_LIT) continue;
        } else if (i < skies) {
            light = sample_sky(frame, surface, shader->pixel, frame->sample * frame->sky_rays + i - frame->light_count);
        }
        const Ray ray = shadow_ray(surface, light);
        const ShadowQuery query = {0};
        float3 share = 0;
        if (!is_buried(frame, ray)) {
            share = trace_transmittance(shader->scene, shader->tree, shader->stack, ray, media, query).transmittance;
            ++shader->cast;
        }
        if (params->is_unlit) {
            unlit = share;
        } else if (i < frame->light_count) {
            direct += share * reflected_light(params, to_eye, light);
        } else if (i < skies) {
            fill += share * diffuse_environment(environment, shader->map, light.direction) / (float)frame->sky_rays;
        } else {
            mirrored *= share;
        }
    }
    if (params->is_unlit) return unlit_radiance(frame, params->emission, unlit);
    return params->emission + reflected_environment(params, to_eye, fill, mirrored) + direct;
}

// A pixel's ray, and what it has met so far.
typedef struct {
    Ray ray;
    Media media;
    float3 throughput;
    float3 light;
    float reached;   // along the ray, at the last surface
    float behind;    // the length of the rays before this one
    float openness;  // the share of the pixel that has met only the gaps of blended surfaces
} Sightline;

// Starts a new ray from the surface, on the side that `side` gives the sign of.
INLINE void turn(Sightline* line, const Surface* surface, float3 direction, float side) {
    const Ray ray = {surface->position + along(surface->inset, surface->normal, side * surface->clearance), direction,
                     0, INFINITY};
    line->ray = ray;
    line->behind += line->reached;
    line->reached = 0;
}

// Adds the surface's own light, and sends the ray on. Solid glass bends it, or mirrors it past the critical angle.
INLINE void meet_surface(Shader* shader, Sightline* line, Hit hit) {
    const Scene* scene = shader->scene;
    const Frame* frame = shader->frame;
    const float3 to_eye = -line->ray.direction;
    const Surface surface = surface_seen(scene, frame, line->ray, hit);
    const float footprint = footprint_of(frame, line->ray, make_hit(line->behind + hit.t, 0, 0, 0), &surface);
    MaterialParams params = material_params_at(scene, &frame->environment, &surface, hit.primitive, footprint);
    if (frame->highlight != ~0U) params.color = highlighted(params.color, object_of(scene, hit) == frame->highlight);
    line->throughput *= attenuation(scene, line->media, hit.t - line->reached);
    line->reached = hit.t;

    float coverage = 1;
    float3 through = 0;
    const Media before = line->media;
    if (hit.primitive != GROUND && is_glass(scene, surface.corners.w)) {
        const Layers layers = layers_at(scene, &surface, hit.primitive, footprint, before);
        const float3 normal = dot3(params.normal, to_eye) > 0 ? params.normal : surface.normal;
        float cosine = saturate(dot3(normal, to_eye));
        coverage = coverage_at(scene, &surface, hit.primitive);
        if (is_solid(&layers) && coverage == 1) {
            if (dielectric_reflectance(cosine, layers.eta) == 1) {
                turn(line, &surface, mirrored_in(normal, to_eye), 1);
                line->openness = 0;
                return;
            }
            turn(line, &surface, refracted_by(normal, to_eye, layers.eta), -1);
            if (layers.eta < 1) cosine = -dot3(normal, line->ray.direction);
        } else {
            pass_glass(&line->ray, hit.t);
        }
        if (is_solid(&layers)) line->media = media_beyond(scene, before, surface.corners.w, surface.is_back);
        through = glass_transmittance(&params, &layers, cosine);
        params.color *= 1 - layers.transmission * (1 - params.metallic);
        params.specular = fmax(params.specular, layers.transmission);
        if (layers.transmission > 0) params.ior = layers.eta;
    }
    line->light += line->throughput * coverage * shade_surface(shader, &surface, &params, to_eye, before);
    line->throughput *= 1 - coverage + coverage * through;
    line->openness *= 1 - coverage;
}

kernel void trace_and_shade(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, LIGHT_PARAMETERS,
                            global const float4* restrict map, FILM_PARAMETERS) {
    OPEN_TALLY;
    uint cast = 0;
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        Shader shader = {&scene, &tree, stack, &frame, &lights, map, pixel_of(&frame, ITEM), 0};
        Sightline line = {pinhole_ray(&frame, shader.pixel), (Media)(0), (float3)(1), (float3)(0), 0, 0, 1};
        for (uint layer = 0; layer < (HAS_GLASS ? MOST_LAYERS : 1) && largest(line.throughput) > LEAST_THROUGHPUT;
             ++layer) {
            TraversalLog visits = {0};
            line.ray = within_section(&frame, line.ray);
            Hit hit = with_ground(&frame, line.ray,
                                  traverse_on(stack, &scene, &tree, line.ray, PART_STOPS_VIEW, false, &visits));
            if (line.openness > 0) hit = as_shown(&frame, hit);
            ++shader.cast;
            if (hit.primitive < 0) {
                const float3 shown = line.throughput - (frame.hides_background ? line.openness : 0);
                line.light += shown * background_radiance(&frame, map, line.ray.direction);
                break;
            }
            meet_surface(&shader, &line, hit);
        }
        // The film counts whole hits, so a blended surface takes its share of the samples.
        const float chance =
            frame.through_pixel_center ? 0.5f : sample_square(shader.pixel, frame.sample, DIMENSION_COVERAGE).x;
        add_light(&frame, ITEM, line.light, chance >= line.openness, film, sums_squares, aovs);
        cast = shader.cast;
    }
    COUNT_COMPLETION_WITH_TALLY(cast);
}
