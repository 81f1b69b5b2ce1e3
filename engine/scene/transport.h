#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gnomon {

enum class Mode : uint8_t {
    direct,  ///< direct lighting with shadows, plus ambient light from the environment
    path,    ///< global illumination, by path tracing
};

/// The sampling strategy for lights; `both` combines the other two by MIS. All three converge to the same picture,
/// except in the shadows of solid or rough glass.
enum class Sampling : uint8_t { both, lights, bsdf };

/// Which parts of the environment cast shadows in direct mode. In path mode all of it does.
enum class EnvironmentShadows : uint8_t {
    automatic,  ///< only the suns of a panorama, so that a room stays readable and a single sample has no noise
    on,
    off,
};

inline constexpr std::array<std::string_view, 3> environment_shadows_names{"auto", "on", "off"};
inline constexpr std::array<std::string_view, 2> mode_names{"direct", "path"};
inline constexpr std::array<std::string_view, 3> sampling_names{"both", "lights", "bsdf"};

inline constexpr uint32_t max_bounces = 1024;

/// How light gets from its sources to the eye.
struct Transport {
    Mode mode = Mode::direct;
    /// The maximum number of surfaces on a path, not counting the one that the eye sees.
    uint32_t bounces = 8;
    /// The firefly clamp: the maximum that indirect light may add to one sample; 0 for no limit.
    float clamp = 0;
    Sampling sampling = Sampling::both;
    EnvironmentShadows environment_shadows = EnvironmentShadows::automatic;

    bool operator==(const Transport&) const = default;
};

}  // namespace gnomon
