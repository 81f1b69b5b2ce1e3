// How many sun positions and samples the maps of a sun study take.
#pragma once

#include <cstdint>

namespace gnomon {

inline constexpr uint32_t suns_per_sample = 16;
/// The minimum number of samples, which keeps the sun's steps through one day under six minutes.
inline constexpr uint32_t samples_per_day = 16;
/// The minimum for several days or for the sky. Their directions cover an area and not a line, so they need more.
inline constexpr uint32_t samples_per_season = 128;

}  // namespace gnomon
