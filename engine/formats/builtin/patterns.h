#pragma once

#include "engine/scene/material.h"

namespace gnomon::builtin {

/// Hashes two integers to a value from 0 to 1, which is the same on every machine.
double hash_to_unit(int a, int b);

/// The paving texture is a grid of this many stones.
constexpr int stones_across = 8;
constexpr int stones_down = 4;

// Both textures tile seamlessly.
Texture paving_texture();
Texture lawn_texture();

}  // namespace gnomon::builtin
