#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/support/size.h"

namespace gnomon {

/// Encodes a PNG file on all cores. `rgba` has four bytes a pixel, in sRGB, top row first. If every pixel is opaque the
/// file has no alpha channel. The bytes do not depend on the number of cores.
std::string encode_png(Size size, std::span<const uint8_t> rgba);

}  // namespace gnomon
