// Adds what a user's kernel wrote to a rectangle of the film, with no value changed or hidden.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"

kernel void add_picture(LAUNCH_PARAMETERS, Frame frame, global const float4* restrict image, uint is_map,
                        global float4* restrict film, uint has_alpha, global float4* restrict alpha) {
    if (HAS_WORK) {
        const uint2 pixel = frame.corner + ITEM;
        const float4 value = image[pixel.y * frame.picture.x + pixel.x];
        const uint4 bits = as_uint4(value);
        const bool is_written =
            bits.x != UNWRITTEN && bits.y != UNWRITTEN && bits.z != UNWRITTEN && bits.w != UNWRITTEN;
        global float4* sum = film_pixel(film, &frame, ITEM);
        if (is_map) {
            // A watch that the work-item never reached is no fault. The hit count holds the vector's width.
            *sum = is_written ? with_w(value.xyz, as_float((uint)value.w << 8 | 1)) : (float4)(0, 0, 0, as_float(1));
        } else {
            const bool was_unwritten = frame.taken > 0 && is_unwritten(*sum);
            add_to_film(sum, frame.taken, value.xyz, true);
            if (was_unwritten || !is_written) *(global uint*)sum = UNWRITTEN;
            if (has_alpha) add_to_film(film_pixel(alpha, &frame, ITEM), frame.taken, (float3)(value.w), true);
        }
    }
    COUNT_COMPLETION;
}
