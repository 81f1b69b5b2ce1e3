#pragma once

#include <cstdint>

#include "engine/support/size.h"

namespace gnomon::kit {

/// Fills a GL texture with RGBA bytes, row by row from the top, and makes the texture first if its name is 0. It is
/// drawn without filtering.
void upload_texture(uint32_t& texture, Size size, const void* rgba);

}  // namespace gnomon::kit
