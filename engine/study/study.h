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

/// Which result is shown, in a study that leaves objects out. The difference is with minus without, so a loss is
/// negative.
enum class StudyMap : uint8_t { with, without, difference };

inline constexpr std::array<std::string_view, 3> study_map_names{"with", "without", "difference"};

/// The parameters of a sun study. The location comes from a placed sun.
struct Study {
    /// The first and the last day, both included. A missing one equals the other; if both are missing, the sun's date
    /// is used.
    std::optional<Day> from;
    std::optional<Day> to;
    /// The maximum time between two sun positions, in minutes; 0 picks it by the number of days.
    double step = 0;
    std::shared_ptr<const Weather> weather;
    std::vector<uint32_t> without;  ///< the sorted indices of the objects to leave out
    StudyMap map = StudyMap::difference;

    bool operator==(const Study&) const = default;
};

}  // namespace gnomon
