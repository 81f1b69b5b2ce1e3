// Adds the value of a debugging view to the film. A view with one channel has it in x, and in y how squarely the
// surface faces the eye, which lets shapes show through flat colours.
//
// Each view reads only the buffers that its `Needs` fill (see engine/settings/view.h), and the others may be null. The
// reference buffers hold the exhaustive tracer's results.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/shading/material.h"

// A blocker is suspected of self-shadowing (shadow acne) if it is less than a quarter of a pixel above the surface, as
// happens with a doubled face or too small a bias, or if it is a neighbouring facet of the same smooth mesh.
INLINE bool is_self_shadowing(const Scene* scene, const Frame* frame, const Surface* surface, Hit hit, Ray ray,
                              Hit blocker) {
    const float height = fabs(blocker.t * dot3(ray.direction, surface->normal));
    if (is_same_surface(blocker, hit) && !surface->is_back) return true;
    if (height < fmax(0.25f * pixel_width(frame, hit.t), 16 * surface->normal_offset)) return true;
    const float facet_size = fmax(length3(surface->edge1), length3(surface->edge2));
    return surface->tilt > 0.01f && object_of(scene, blocker) == object_of(scene, hit) && blocker.t < 2 * facet_size &&
           height < facet_size * surface->tilt;
}

INLINE float blocker_view_value(const Scene* scene, const Frame* frame, const Surface* surface, Hit hit,
                                LightSample light, Hit blocker) {
    const uint verdict = verdict_without_ray(surface, light);
    const Ray ray = shadow_ray(surface, light);
    blocker = with_ground(frame, ray, blocker);
    const bool blocked = verdict == VERDICT_LIT && blocker.primitive >= 0;
    switch (frame->view) {
        case VIEW_REASON: return blocked ? VERDICT_BLOCKED : verdict;
        case VIEW_BLOCKER: return blocked ? (int)object_of(scene, blocker) : -1;
        case VIEW_BLOCKER_DISTANCE: return blocked ? blocker.t : INFINITY;
        default: return blocked && is_self_shadowing(scene, frame, surface, hit, ray, blocker) ? 1 : 0;
    }
}

INLINE float3 surface_view_value(const Scene* scene, const Frame* frame, const Surface* surface, Ray ray, Hit hit) {
    switch (frame->view) {
        case VIEW_POSITION: return surface->position;
        case VIEW_GEOMETRIC_NORMAL: return surface->normal;
        case VIEW_NORMAL:
            return material_params_at(scene, &frame->environment, surface, hit.primitive,
                                      footprint_of(frame, ray, hit, surface))
                .normal;
        default:
            if (hit.primitive == GROUND || is_sphere(scene, hit.primitive)) return 0;
            const float2 first = vertex_uv(scene, surface->corners.x, 0);
            return with_z(first + hit.u * (vertex_uv(scene, surface->corners.y, 0) - first) +
                              hit.v * (vertex_uv(scene, surface->corners.z, 0) - first),
                          0);
    }
}

INLINE bool is_same_hit(Hit a, Hit b) {
    return is_same_surface(a, b) && a.t == b.t;
}

// What a view with one channel holds where nothing is hit.
INLINE float miss_value(const Frame* frame) {
    switch (frame->view) {
        case VIEW_SHADOW: return 1;
        case VIEW_SKY: return frame->is_difference ? 0 : 1;
        case VIEW_DEPTH:
        case VIEW_BLOCKER_DISTANCE: return INFINITY;
        case VIEW_BLOCKER:
        case VIEW_OBJECT:
        case VIEW_SHADOW_COST: return -1;
        default: return 0;
    }
}

// The fraction of the work-group's time that its work-items spend waiting for the slowest. `step_stats` gets the sum of
// their steps, the maximum, and the count of work-items.
INLINE float imbalance_of(local uint* step_stats, bool has_work, uint steps) {
    if (index_in_group() == 0) step_stats[0] = step_stats[1] = step_stats[2] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_work) {
        atomic_add(step_stats, steps);
        atomic_max(step_stats + 1, steps);
        atomic_inc(step_stats + 2);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return 1 - step_stats[0] / fmax((float)step_stats[1] * step_stats[2], 1.0f);
}

kernel void inspect(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, LIGHT_PARAMETERS, global const Hit* restrict hits,
                    global const uint* restrict visibility, global const Hit* restrict blockers,
                    global const uint* restrict step_counts, global const float* restrict transmittance,
                    global const Hit* restrict reference_hits, global const uint* restrict reference_visibility,
                    global float4* restrict film) {
    local uint step_stats[3];
    const bool has_work = HAS_WORK;
    const bool counts_steps = has_work && (frame.view == VIEW_STEPS || frame.view == VIEW_IMBALANCE);
    const uint steps = counts_steps ? step_counts[ITEM_INDEX] : 0;
    const float imbalance = imbalance_of(step_stats, has_work, steps);
    if (has_work) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        const uint index = ITEM_INDEX;
        const uint2 pixel = pixel_of(&frame, ITEM);
        const Ray ray = primary_ray(&frame, pixel);
        const Hit hit = with_ground(&frame, ray, load_hit(hits, index));
        const bool has_light = frame.light_count > 0;
        float3 value = (float3)(miss_value(&frame), 0, 0);
        if (hit.primitive >= 0) {
            const Surface surface = surface_or_ground_at(&scene, &frame, ray, hit);
            value.y = fabs(dot3(surface.shading_normal, ray.direction));
            switch (frame.view) {
                case VIEW_DEPTH: value.x = hit.t; break;
                case VIEW_OBJECT: value.x = (int)object_of(&scene, hit); break;
                case VIEW_BACK_FACES: value.x = surface.is_back ? 1 : 0; break;
                case VIEW_SHADOW:
                    value.x = HAS_GLASS ? transmittance[index] : has_light ? visibility[index] & 1 : 0;
                    break;
                case VIEW_SUN_HOURS:
                case VIEW_IRRADIATION:
                case VIEW_SKY: value.x = transmittance[index]; break;
                case VIEW_DISAGREE:
                    value.x = has_light && ((visibility[index] ^ reference_visibility[index]) & 1) ? 2 : 0;
                    break;
                case VIEW_POSITION:
                case VIEW_NORMAL:
                case VIEW_GEOMETRIC_NORMAL:
                case VIEW_UV: value = surface_view_value(&scene, &frame, &surface, ray, hit); break;
                case VIEW_SHADOW_COST:
                    if (!has_light) break;
                    if (verdict_without_ray(&surface, light_for_pixel(&frame, &lights, 0, pixel, &surface)) ==
                        VERDICT_LIT)
                        value.x = step_counts[index];
                    break;
                case VIEW_STEPS:
                case VIEW_IMBALANCE: break;
                default:
                    if (!has_light) break;
                    value.x = blocker_view_value(&scene, &frame, &surface, hit,
                                                 light_for_pixel(&frame, &lights, 0, pixel, &surface),
                                                 load_hit(blockers, index));
            }
        }
        // These views describe the traversal, so they also have a value where nothing is hit.
        const bool differs =
            frame.view == VIEW_DISAGREE && !is_same_hit(load_hit(hits, index), load_hit(reference_hits, index));
        if (differs) value.x = 1;
        if (counts_steps) value.x = frame.view == VIEW_STEPS ? steps : imbalance;
        const bool shown = hit.primitive >= 0 || differs || counts_steps;
        if (shown && hit.primitive < 0) value.y = 0.5f;
        add_to_film(film_pixel(film, &frame, ITEM), frame.taken, value, shown);
    }
    COUNT_COMPLETION;
}
