#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gnomon {

enum class ToneMap : uint8_t { neutral, filmic, none };

inline constexpr std::array<std::string_view, 3> tone_map_names{"neutral", "filmic", "none"};

/// What a length of 1 stands for.
enum class Unit : uint8_t { unknown, micrometre, millimetre, centimetre, metre, kilometre, inch, foot };

inline constexpr std::array<std::string_view, 8> unit_names{"auto", "um", "mm", "cm", "m", "km", "in", "ft"};

}  // namespace gnomon
