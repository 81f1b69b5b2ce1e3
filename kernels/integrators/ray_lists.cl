// Puts a frame's rays into lists and takes their hits back, for the exhaustive tracer, the views and the probe.
#include "kernels/common/launch.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sky_rays.h"

// The shadow ray from the pixel's surface to a light, or to the sky if `index` is past the last light. It has no length
// if no ray is needed.
ITEM_FUNCTION Ray ray_to_light(const Scene* scene, const Frame* frame, const Lights* lights, uint index, uint2 pixel,
                               Hit hit, ProbeRecord* record) {
    const Ray camera_ray = primary_ray(frame, pixel);
    Ray ray = {camera_ray.origin, camera_ray.direction, 0, 0};
    hit = with_ground(frame, camera_ray, hit);
    if (hit.primitive < 0) return ray;
    const Surface surface = surface_or_ground_at(scene, frame, camera_ray, hit);
    record->position = with_w(surface.position, hit.t);
    record->normal = with_w(surface.normal, surface.is_back ? 1 : 0);
    record->shading = with_w(surface.shading_normal, as_float(hit.primitive));
    record->instance = hit.instance;
    const LightSample light =
        index < frame->light_count
            ? light_for_pixel(frame, lights, index, pixel, &surface)
            : sample_sky(frame, &surface, pixel, frame->sample * frame->sky_rays + index - frame->light_count);
    record->offset = with_w(ray_origin_offset(&surface, light.direction), light.distance);
    record->verdict = verdict_without_ray(&surface, light);
    record->irradiance =
        light.in_cone ? luminance(light.irradiance) * saturate(dot3(surface.shading_normal, light.direction)) : 0;
    ray = shadow_ray(&surface, light);
    const Hit ground = with_ground(frame, ray, miss());
    if (record->verdict != VERDICT_LIT) {
        ray.t_max = 0;
    } else if (ground.primitive == GROUND) {
        record->verdict = VERDICT_BLOCKED;
        ray.t_max = ground.t;
    }
    return ray;
}

kernel void list_primary_rays(LAUNCH_PARAMETERS, Frame frame, global RayRecord* restrict rays) {
    if (HAS_WORK) rays[ITEM_INDEX] = record_of(primary_ray(&frame, pixel_of(&frame, ITEM)));
    COUNT_COMPLETION;
}

// Also sets the light's visibility bit wherever the light is visible unless the ray hits something.
kernel void list_shadow_rays(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, LIGHT_PARAMETERS, uint light,
                             global const Hit* restrict hits, global RayRecord* restrict rays,
                             global uint* restrict visibility) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        ProbeRecord record = {0};
        const uint2 pixel = pixel_of(&frame, ITEM);
        rays[ITEM_INDEX] =
            record_of(ray_to_light(&scene, &frame, &lights, light, pixel, load_hit(hits, ITEM_INDEX), &record));
        global uint* word = visibility + visibility_word(light, ITEM_INDEX, launch.extent.x * launch.extent.y);
        *word = (light % 32 == 0 ? 0 : *word) | (record.verdict == VERDICT_LIT ? 1U << light % 32 : 0);
    }
    COUNT_COMPLETION;
}

kernel void note_blockers(LAUNCH_PARAMETERS, uint light, global const Hit* restrict blockers,
                          global uint* restrict visibility) {
    if (HAS_WORK && load_hit(blockers, ITEM_INDEX).primitive >= 0) {
        visibility[visibility_word(light, ITEM_INDEX, launch.extent.x * launch.extent.y)] &= ~(1U << light % 32);
    }
    COUNT_COMPLETION;
}

// Lists the shadow rays of the pixel at the frame's corner, whose hit is the first in `hits`. Work-items run over the
// lights and the sky's rays along x, and over samples along y, where the first sample aims at the lights' centres. The
// rays go after the primary one.
kernel void list_probe_rays(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, LIGHT_PARAMETERS,
                            global const Hit* restrict hits, global RayRecord* restrict rays,
                            global ProbeRecord* restrict records) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        Frame sample_frame = frame;
        sample_frame.to_light_center = ITEM.y == 0;
        sample_frame.sample = max(ITEM.y, 1U) - 1;
        ProbeRecord record = {0};
        record.shading.w = as_float(-1);
        rays[1 + ITEM_INDEX] =
            record_of(ray_to_light(&scene, &sample_frame, &lights, ITEM.x, frame.corner, load_hit(hits, 0), &record));
        records[ITEM_INDEX] = record;
    }
    COUNT_COMPLETION;
}
