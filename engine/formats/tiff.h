#pragma once

#include <functional>
#include <string_view>

#include "engine/scene/material.h"

namespace gnomon {

bool is_tiff(std::string_view bytes);

/// The file's first picture. `checked_size` sees the width and the height before memory is set aside, and may throw.
/// So does a damaged file.
Texture decode_tiff(std::string_view bytes, const std::function<Size(int64_t, int64_t)>& checked_size);

}  // namespace gnomon
