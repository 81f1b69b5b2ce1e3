#pragma once

#include <span>

#include "engine/support/size.h"

namespace gnomon {

/// Puts a picture, given top row first, on the clipboard. Throws an `Error` if no program that can do so is installed.
void copy_picture(Size size, std::span<const uint8_t> rgba);

}  // namespace gnomon
