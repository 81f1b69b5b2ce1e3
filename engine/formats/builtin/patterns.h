#pragma once

#include "engine/scene/material.h"

namespace gnomon::builtin {

/// From 0 to 1, and the same on every machine.
double scatter(int a, int b);

/// The paving texture is a grid of this many stones.
constexpr int stones_across = 8;
constexpr int stones_down = 4;

// Both repeat without a seam.
Texture paving_texture();
Texture lawn_texture();

}  // namespace gnomon::builtin
