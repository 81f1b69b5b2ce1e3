#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/scene/math.h"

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

/// In hours a day. The BRE's guide asks for this much sun on half of a garden, on the 21st of March.
inline constexpr double default_threshold = 2;

/// Where a study's sensors go, and how they are totalled.
struct GridChoice {
    std::vector<uint32_t> on;  ///< ascending object indices; empty for all objects
    double spacing = 0;        ///< 0 picks a spacing that suits the objects' area
    double threshold = default_threshold;
    dvec3 facing{0};  ///< unless it is zero, only the faces within 45° of this direction count

    bool operator==(const GridChoice&) const = default;
};

}  // namespace gnomon
