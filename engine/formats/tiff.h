#pragma once

#include <functional>
#include <string_view>

#include "engine/scene/material.h"

namespace gnomon {

bool is_tiff(std::string_view bytes);

/// Decodes the file's first picture. `checked_size` is called with the width and height before memory is allocated, and
/// may throw. A damaged file throws too.
Texture decode_tiff(std::string_view bytes, const std::function<Size(int64_t, int64_t)>& checked_size);

}  // namespace gnomon
