#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/support/size.h"

namespace gnomon {

/// The longest side that libjpeg writes.
inline constexpr uint32_t max_jpeg_side = 65'500;

/// Encodes a JPEG file, without chroma subsampling. `rgba` has four bytes a pixel, top row first, and its alpha is
/// ignored.
std::string encode_jpeg(Size size, std::span<const uint8_t> rgba);

}  // namespace gnomon
