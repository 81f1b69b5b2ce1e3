// Primary rays. Each pass makes a pixel's ray anew, which is cheaper than reading it.
#include "kernels/frame_types.h"
#include "kernels/intersect.h"
#include "kernels/sampler.h"

INLINE uint2 pixel_of(const Frame* frame, uint2 item) {
    return (uint2)(item.x, item.y + frame->first_row);
}

INLINE Ray primary_ray(const Frame* frame, uint2 pixel) {
    const float2 within =
        frame->through_pixel_center ? (float2)(0.5f) : sample_square(pixel, frame->sample, DIMENSION_PIXEL);
    const float2 offset = convert_float2(pixel) - 0.5f * convert_float2(frame->picture) + within;
    const float3 direction = along(along(frame->forward.xyz, frame->right.xyz, offset.x), frame->down.xyz, offset.y);
    const Ray ray = {frame->eye.xyz, unit(direction), 0, INFINITY};
    return ray;
}

// The width of a pixel at a distance.
INLINE float pixel_width(const Frame* frame, float distance) {
    return distance * length3(frame->right.xyz);
}
