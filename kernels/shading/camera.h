// Primary rays. Each pass makes a pixel's ray anew, which is cheaper than reading it.
#include "kernels/common/frame_types.h"
#include "kernels/common/sampler.h"
#include "kernels/traversal/intersect.h"

INLINE uint2 pixel_of(const Frame* frame, uint2 item) {
    return (uint2)(frame->corner.x + item.x, frame->corner.y + item.y);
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

// It does no arithmetic on vector types, so that a CPU can vectorise a loop over pixels.
INLINE Ray pinhole_ray(const Frame* frame, uint2 pixel) {
    float jitter_x = 0.5f;
    float jitter_y = 0.5f;
    if (!frame->through_pixel_center) {
        const float2 jitter = sample_2d(pixel, frame->sample, DIMENSION_PIXEL);
        jitter_x = jitter.x;
        jitter_y = jitter.y;
    }
    const float3 lateral = along(scaled(frame->right.xyz, pixel.x - 0.5f * frame->picture.x + jitter_x),
                                 frame->down.xyz, pixel.y - 0.5f * frame->picture.y + jitter_y);
    const float3 direction = along(frame->forward.xyz, lateral, frame->is_parallel ? 0 : 1);
    const float inv_length = frame->is_parallel ? 1 : reciprocal_sqrt(dot3(direction, direction));
    const Ray ray = {along(frame->eye.xyz, lateral, frame->is_parallel ? 1 : 0), scaled(direction, inv_length),
                     frame->near_clip * reciprocal(inv_length), INFINITY};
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
