#pragma once

#include "engine/compute/buffer.h"
#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

/// Whole rows of a picture.
struct Rows {
    uint32_t first = 0;
    uint32_t count = 0;

    uint32_t end() const { return first + count; }
};

/// Where the samples of some rows of a picture add up; see kernels/film.h.
struct Film {
    Size picture;
    Rows rows;
    Buffer<vec4> pixels;

    Size size() const { return {picture.width, rows.count}; }

    /// Allocates only to grow. What the film held is lost.
    void reset(const Context& context, Size new_picture, Rows new_rows) {
        pixels.reserve(context, size_t{new_picture.width} * new_rows.count, "the picture");
        picture = new_picture;
        rows = new_rows;
    }
};

/// Which sample a film gets next.
struct Sample {
    uint32_t index = 0;
    /// Through the middle of each pixel and toward the middle of each light, which gives a picture without noise.
    bool centered = false;
};

}  // namespace gnomon
