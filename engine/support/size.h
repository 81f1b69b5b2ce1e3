#pragma once

#include <cstddef>
#include <cstdint>

namespace gnomon {

/// The size of a picture in pixels, or of a work-group in work-items.
struct Size {
    uint32_t width = 0;
    uint32_t height = 0;

    size_t area() const { return size_t{width} * height; }
    bool operator==(const Size&) const = default;
};

}  // namespace gnomon
