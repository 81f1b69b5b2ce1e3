// The results of a study, and their totals.
#pragma once

#include <filesystem>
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
    double weighted_hours = 0;  ///< each multiplied by the share of the sun that gets through
    double vsc = 0;

    void add(const Reading& other, double weight);
};

enum class Quantity : uint8_t { hours, sky, beam, diffuse, irradiation, vsc, transmittance };

/// It is 1 if both are 0.
double ratio_of(double after, double before);

/// A column of the results, with one number for each sensor.
struct Column {
    Quantity quantity = Quantity::hours;
    StudyMap map = StudyMap::with;
    bool is_ratio = false;  ///< of with to without, in place of their difference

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
    std::vector<Reading> without;  ///< empty unless the study compares
    /// The file of another design, if `without` holds the readings in that.
    std::filesystem::path versus;
    /// The area of a grid's faces with reversed winding, whose backs were studied.
    double flipped_area = 0;
    std::set<uint32_t> flipped_names;  ///< the name indices of the objects that have such faces
    double trace_ms = 0;
    double unit_metres = 1;  ///< the length of the scene's unit

    Days days() const { return days_of(study, place); }
    bool compares() const { return !study.without.empty() || !versus.empty(); }
    /// The columns that this result has.
    std::vector<Column> columns() const;
    double value(const Column& column, size_t sensor) const {
        return column.of(with[sensor], (compares() ? without : with)[sensor]);
    }
};

/// Area-weighted means over a set of sensors.
struct Total {
    std::string name;
    size_t sensors = 0;
    double area = 0;
    Reading with;
    Reading without;
    /// The fraction of the area that gets at least the threshold's hours on an average day.
    double fraction_reaching = 0;
    double fraction_reaching_without = 0;

    /// Its parts by the way that they face, such as "up" and "south-east". If some of a grid is outdoors, the rest is
    /// one part, "indoors". A part has no parts.
    std::vector<Total> by_orientation;

    double value(const Column& column) const { return column.of(with, without); }
};

/// The energy in kWh that falls on a total's area over all days. Only a grid with weather has one.
double energy_of(const Total& total, StudyMap map, const StudyResult& result);
inline bool has_energy(const StudyResult& result) {
    return result.study.weather && result.sensors.is_grid();
}

struct Totals {
    double threshold = 0;
    Total all;
    std::vector<Total> by_name;
};

Totals totals_of(const StudyResult& result, double threshold);

}  // namespace gnomon
