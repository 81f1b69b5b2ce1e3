#pragma once

#include <algorithm>
#include <cstdint>

namespace gnomon {

/// Whole rows of a picture.
struct Rows {
    uint32_t first = 0;
    uint32_t count = 0;

    uint32_t end() const { return first + count; }
};

/// How many rows of that width fit in `pixels`: at least one, and if possible a multiple of `step`.
inline uint32_t rows_within(uint64_t pixels, uint32_t width, uint32_t step) {
    const auto rows = static_cast<uint32_t>(std::clamp<uint64_t>(pixels / width, 1, 1U << 30U));
    return rows > step ? rows - rows % step : rows;
}

}  // namespace gnomon
