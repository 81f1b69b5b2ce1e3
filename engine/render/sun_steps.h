// How a study's maps step through their days.
#pragma once

#include <cstdint>

namespace gnomon {

inline constexpr uint32_t suns_in_a_sample = 16;
/// So many samples step through it by less than six minutes, and no picture has fewer.
inline constexpr uint32_t samples_for_a_day = 16;
/// The suns of many days, like the sky, cover an area and not a line.
inline constexpr uint32_t samples_for_a_season = 128;

}  // namespace gnomon
