// Primary rays. Each pass makes a pixel's ray anew, which is cheaper than reading it.
#include "kernels/frame_types.h"
#include "kernels/intersect.h"
#include "kernels/sampler.h"

INLINE uint2 pixel_of(const Frame* frame, uint2 item) {
    return frame->corner + item;
}

INLINE Ray primary_ray(const Frame* frame, uint2 pixel) {
    const float2 within =
        frame->through_pixel_center ? (float2)(0.5f) : sample_square(pixel, frame->sample, DIMENSION_PIXEL);
    const float2 offset = convert_float2(pixel) - 0.5f * convert_float2(frame->picture) + within;
    const float3 aside = along(offset.x * frame->right.xyz, frame->down.xyz, offset.y);
    Ray ray = {frame->eye.xyz, frame->forward.xyz, 0, INFINITY};
    if (frame->is_parallel) {
        ray.origin += aside;
    } else {
        ray.direction = unit(ray.direction + aside);
    }
    return ray;
}

// The width of a pixel at a distance.
INLINE float pixel_width(const Frame* frame, float distance) {
    return (frame->is_parallel ? 1 : distance) * length3(frame->right.xyz);
}
