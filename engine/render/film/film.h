#pragma once

#include <algorithm>

#include "engine/compute/buffer.h"
#include "engine/scene/math.h"
#include "engine/support/size.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// Whole rows of a picture.
struct Rows {
    uint32_t first = 0;
    uint32_t count = 0;

    uint32_t end() const { return first + count; }
};

/// How many rows of that width fit in so many pixels: at least one, and if possible a multiple of `step`.
inline uint32_t rows_within(uint64_t pixels, uint32_t width, uint32_t step) {
    const auto rows = static_cast<uint32_t>(std::clamp<uint64_t>(pixels / width, 1, 1U << 30U));
    return rows > step ? rows - rows % step : rows;
}

/// Where the samples of some rows of a picture add up; see kernels/film/film.h.
struct Film {
    Size picture;
    Rows rows;
    Buffer<vec4> pixels;
    bool has_aovs = false;
    Buffer<vec4> aovs;  ///< AOV_COUNT for each pixel

    Size size() const { return {picture.width, rows.count}; }

    /// Allocates only to grow. What the film held is lost.
    void reset(const Context& context, Size new_picture, Rows new_rows, bool with_aovs = false) {
        pixels.reserve(context, size_t{new_picture.width} * new_rows.count, "the picture");
        if (with_aovs)
            aovs.reserve(context, size_t{AOV_COUNT} * new_picture.width * new_rows.count, "the picture's layers");
        has_aovs = with_aovs;
        picture = new_picture;
        rows = new_rows;
    }
};

/// Which sample a film gets next.
struct Sample {
    uint32_t index = 0;
    /// Through the middle of each pixel and toward the middle of each light, which gives a picture without noise.
    bool centered = false;
    /// How many of the samples before it the film has not got, as they went to another.
    uint32_t skipped = 0;
};

}  // namespace gnomon
