#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/math.h"
#include "engine/support/size.h"

// OpenEXR pictures, top row first.
namespace gnomon {

bool is_exr(std::string_view bytes);

struct ExrPicture {
    Size size;
    std::vector<vec3> colors;
    std::vector<float> alphas;  ///< empty unless they were asked for and are there
};

/// Red, green and blue come from the first layer that has them, if there is no plain picture. One channel alone is
/// grey. `checked_size` sees the width and the height before memory is set aside, and may throw. So does a damaged
/// file.
ExrPicture decode_exr(std::string_view bytes, const std::function<Size(int64_t, int64_t)>& checked_size,
                      bool with_alpha = false);

/// Some channels of a file, interleaved.
struct ExrLayer {
    std::string_view name;      ///< empty for the picture itself
    std::string_view channels;  ///< a letter each, such as "RGB"
    std::span<const float> values;
};

std::string encode_exr(Size size, std::span<const ExrLayer> layers);

}  // namespace gnomon
