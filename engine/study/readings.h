// What a study finds, and its totals.
#pragma once

#include <set>
#include <span>

#include "engine/study/days.h"
#include "engine/study/sensors.h"

namespace gnomon {

struct Reading {
    double hours = 0;  ///< of direct sun, over all days
    double sky = 0;
    double beam = 0;  ///< in kWh/m², over all days
    double diffuse = 0;
};

enum class Quantity : uint8_t { hours, sky, beam, diffuse, irradiation };

/// One number of each sensor.
struct Column {
    Quantity quantity = Quantity::hours;
    StudyMap map = StudyMap::with;

    /// Such as "hours" or "sky_difference".
    std::string name() const;
    double of(const Reading& with, const Reading& without) const;
};

struct StudyResult {
    Study study;
    SunPlace place;
    dvec3 zenith{0, 1, 0};
    Sensors sensors;
    std::vector<Reading> with;
    std::vector<Reading> without;     ///< empty unless the study leaves objects out
    double turned_area = 0;           ///< of a grid's faces that are wound the wrong way, whose backs were studied
    std::set<uint32_t> turned_names;  ///< of their objects
    double trace_ms = 0;

    Days days() const { return days_of(study, place); }
    bool compares() const { return !study.without.empty(); }
    /// Those that it has.
    std::vector<Column> columns() const;
    double value(const Column& column, size_t sensor) const {
        return column.of(with[sensor], (compares() ? without : with)[sensor]);
    }
};

/// Means over some sensors, weighted by their areas.
struct Total {
    std::string name;
    size_t sensors = 0;
    double area = 0;
    Reading with;
    Reading without;
    /// The share of the area that gets the threshold's hours on a mean day.
    double reaching = 0;
    double reaching_without = 0;

    double value(const Column& column) const { return column.of(with, without); }
};

struct Totals {
    double threshold = 0;
    Total all;
    std::vector<Total> by_name;
};

/// In hours a day. It is what the BRE's guide asks for half of a garden, on the 21st of March.
inline constexpr double usual_threshold = 2;

Totals totals_of(const StudyResult& result, double threshold);

}  // namespace gnomon
