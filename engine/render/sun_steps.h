// How the `sun-hours` view steps through a day.
#pragma once

#include <cstdint>

namespace gnomon {

inline constexpr uint32_t suns_in_a_sample = 16;
/// So many samples step through it by less than six minutes, and no picture has fewer.
inline constexpr uint32_t samples_for_a_day = 16;

}  // namespace gnomon
