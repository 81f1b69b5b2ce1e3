#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gnomon {

enum class Mode : uint8_t {
    direct,  ///< lights and their shadows, over an unshadowed fill
    path,    ///< all of the light, by path tracing
};

/// How paths find light. All three converge to one picture.
enum class Sampling : uint8_t { both, lights, bsdf };

inline constexpr std::array<std::string_view, 2> mode_names{"direct", "path"};
inline constexpr std::array<std::string_view, 3> sampling_names{"both", "lights", "bsdf"};

inline constexpr uint32_t most_bounces = 1024;

/// How light gets from its sources to the eye.
struct Transport {
    Mode mode = Mode::direct;
    /// The surfaces that light may meet besides the one that the eye sees.
    uint32_t bounces = 8;
    /// The most that light which has bounced may add to one sample; 0 for no limit.
    float clamp = 0;
    Sampling sampling = Sampling::both;

    bool operator==(const Transport&) const = default;
};

}  // namespace gnomon
