#pragma once

#include <span>

#include "engine/support/size.h"

namespace gnomon {

/// Top row first. Throws an `Error` if the desktop has no means to.
void copy_picture(Size size, std::span<const uint8_t> rgba);

}  // namespace gnomon
