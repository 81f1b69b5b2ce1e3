#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace gnomon {

struct Weather;

using Day = std::chrono::sys_days;

/// Of a study that leaves objects out. The difference is with them less without them, so a loss is negative.
enum class StudyMap : uint8_t { with, without, difference };

inline constexpr std::array<std::string_view, 3> study_map_names{"with", "without", "difference"};

/// What a sun study asks. Its place is that of a sun.
struct Study {
    /// Both days count. One that is left out is the other, or else the sun's date.
    std::optional<Day> from;
    std::optional<Day> to;
    double step = 0;  ///< the most minutes between two suns; 0 suits it to the number of days
    std::shared_ptr<const Weather> weather;
    std::vector<uint32_t> without;  ///< objects, whose numbers rise
    StudyMap map = StudyMap::difference;

    bool operator==(const Study&) const = default;
};

}  // namespace gnomon
