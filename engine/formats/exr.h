#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/math.h"
#include "engine/support/files.h"
#include "engine/support/size.h"

// OpenEXR pictures, top row first.
namespace gnomon {

bool is_exr(std::string_view bytes);

struct ExrPicture {
    Size size;
    std::vector<vec3> colors;
    std::vector<float> alphas;  ///< empty unless alpha was requested and the file has it
};

/// If the file has no plain R, G and B channels, they come from the first layer that has them. A single channel is read
/// as grey. `checked_size` is called with the width and height before memory is allocated, and may throw. A damaged
/// file throws too.
ExrPicture decode_exr(std::string_view bytes, const std::function<Size(int64_t, int64_t)>& checked_size,
                      bool with_alpha = false);

/// Some channels of a file, interleaved.
struct ExrLayer {
    std::string_view name;      ///< empty for the picture itself
    std::string_view channels;  ///< a letter each, such as "RGB"
    std::span<const float> values;
};

/// Compresses on all cores, and writes to `file` meanwhile.
void encode_exr(Size size, std::span<const ExrLayer> layers, AtomicFile& file);

}  // namespace gnomon
