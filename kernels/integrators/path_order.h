// The order of the first queue of paths, which keeps neighbours in the queue as alike as they can be. A pixel's samples
// follow each other, and strips of rows are taken column by column.
#include "kernels/common/frame_types.h"

#define STRIP_ROWS 8U

// The index of a pixel's first path, in a rectangle of that `size` with so many `samples`.
INLINE uint first_path_of(uint2 item, uint2 size, uint samples) {
    const uint top = item.y / STRIP_ROWS * STRIP_ROWS;
    return samples * (top * size.x + item.x * min(STRIP_ROWS, size.y - top) + (item.y - top));
}

// The inverse: a path's place in the rectangle, and in z which of its pixel's samples it is.
INLINE uint3 place_of_path(uint path, uint2 size, uint samples) {
    const uint pixel = path / samples;
    const uint top = pixel / (STRIP_ROWS * size.x) * STRIP_ROWS;
    const uint rows = min(STRIP_ROWS, size.y - top);
    const uint in_strip = pixel - top * size.x;
    return (uint3)(in_strip / rows, top + in_strip % rows, path % samples);
}

// The index of a pixel's first primary hit. If `samples` is 0 the hits are in row order, and else in the queue's.
INLINE uint first_hit_of(uint2 item, uint2 size, uint samples) {
    return samples > 0 ? first_path_of(item, size, samples) : item.y * size.x + item.x;
}

INLINE void advance_sample(Frame* frame) {
    ++frame->sample;
    ++frame->taken;
}
