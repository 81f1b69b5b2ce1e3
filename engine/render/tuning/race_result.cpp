#include "engine/render/tuning/race_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gnomon {

std::string RaceResult::verdict() const {
    if (!speedup) return "";
    const auto [low, middle, high] = *speedup;
    if (!speedup->is_a_difference())
        return fmt::format("No difference (within {:.0f}%)",
                           std::max(std::ceil(100 * (std::max(high, 1 / low) - 1)), 1.0));
    return middle > 1 ? fmt::format("{:.2f} times as fast ({:.2f} to {:.2f})", middle, low, high)
                      : fmt::format("{:.2f} times as slow ({:.2f} to {:.2f})", 1 / middle, 1 / high, 1 / low);
}

}  // namespace gnomon
