#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/support/size.h"

namespace gnomon {

/// The GL texture that the window draws a picture from.
struct PictureSource {
    unsigned texture = 0;
    /// Whether it is a GL_TEXTURE_BUFFER, which holds the picture's rows with no gaps, and not a GL_TEXTURE_2D.
    bool is_buffer = false;
};

/// Returns a picture of that size as the window's GL context draws it from the source: RGBA, top row first.
using PictureReader = std::function<std::vector<uint8_t>(const PictureSource&, Size)>;

}  // namespace gnomon
