#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace gnomon {

enum class ToneMap : uint8_t { neutral, filmic, none };

inline constexpr std::array<std::string_view, 3> tone_map_names{"neutral", "filmic", "none"};

/// What a length of 1 stands for.
enum class Unit : uint8_t { unknown, micrometre, millimetre, centimetre, metre, kilometre, inch, foot };

inline constexpr std::array<std::string_view, 8> unit_names{"auto", "um", "mm", "cm", "m", "km", "in", "ft"};

/// Which picture of a scene is made.
struct Presentation {
    std::string view = "shaded";  ///< as `--view` takes it
    ToneMap tone_map = ToneMap::neutral;
    uint32_t samples = 0;  ///< 0 leaves it to the view
    // See `Settings`.
    bool floor = false;
    Unit unit = Unit::unknown;
    double north = 0;

    bool operator==(const Presentation&) const = default;
};

}  // namespace gnomon
