#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace gnomon {

enum class ToneMap : uint8_t { neutral, filmic, none };

inline constexpr std::array<std::string_view, 3> tone_map_names{"neutral", "filmic", "none"};

/// Which picture of a scene is made.
struct Presentation {
    std::string view = "shaded";  ///< as `--view` takes it
    ToneMap tone_map = ToneMap::neutral;
    uint32_t samples = 0;  ///< 0 leaves it to the view

    bool operator==(const Presentation&) const = default;
};

}  // namespace gnomon
