// Primary rays. Each pass makes a pixel's ray anew, which is cheaper than reading it.
#include "kernels/common/frame_types.h"
#include "kernels/common/sampler.h"
#include "kernels/traversal/intersect.h"

INLINE uint2 pixel_of(const Frame* frame, uint2 item) {
    return frame->corner + item;
}

// Clips a camera ray to the side of the section plane that is shown.
INLINE Ray clip_to_section(const Frame* frame, Ray ray) {
    if (!frame->has_section) return ray;
    const float height = affine(frame->section, ray.origin);
    const float slope = dot3(frame->section.xyz, ray.direction);
    if (height > 0 && slope < 0) ray.t_min = fmax(ray.t_min, -height / slope);
    if (height > 0 ? slope >= 0 : slope > 0) ray.t_max = height > 0 ? 0 : -height / slope;
    return ray;
}

INLINE Ray pinhole_ray(const Frame* frame, uint2 pixel) {
    const float2 jitter =
        frame->through_pixel_center ? (float2)(0.5f) : sample_2d(pixel, frame->sample, DIMENSION_PIXEL);
    const float2 offset = convert_float2(pixel) - 0.5f * convert_float2(frame->picture) + jitter;
    const float3 lateral = along(offset.x * frame->right.xyz, frame->down.xyz, offset.y);
    Ray ray = {frame->eye.xyz, frame->forward.xyz, frame->near_clip, INFINITY};
    if (frame->is_parallel) {
        ray.origin += lateral;
    } else {
        if (frame->near_clip > 0) ray.t_min *= length3(ray.direction + lateral);
        ray.direction = unit(ray.direction + lateral);
    }
    return ray;
}

INLINE Ray primary_ray(const Frame* frame, uint2 pixel) {
    return clip_to_section(frame, pinhole_ray(frame, pixel));
}

// A primary ray through a thin lens, for depth of field.
INLINE Ray lens_ray(const Frame* frame, uint2 pixel) {
    Ray ray = pinhole_ray(frame, pixel);
    if (frame->aperture > 0 && !frame->through_pixel_center) {
        const float2 random = sample_2d(pixel, frame->sample, DIMENSION_LENS);
        const float3 lateral =
            frame->aperture * sqrt(random.x) *
            (cospi(2 * random.y) * unit(frame->right.xyz) + sinpi(2 * random.y) * unit(frame->down.xyz));
        ray.origin += lateral;
        ray.direction = unit(along(ray.direction, lateral, -dot3(ray.direction, frame->forward.xyz) / frame->focus));
    }
    return clip_to_section(frame, ray);
}

// The width of a pixel at a distance.
INLINE float pixel_width(const Frame* frame, float distance) {
    return (frame->is_parallel ? 1 : distance) * length3(frame->right.xyz);
}
