#pragma once

#include <span>

#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

/// Whether Gnomon was built with Intel Open Image Denoise.
bool has_open_image_denoise();

/// Denoises `light` in place. Throws an `Error` if the library fails or is not there.
void open_image_denoise(Size size, std::span<vec3> light, std::span<const vec3> albedo, std::span<const vec3> normal);

}  // namespace gnomon
