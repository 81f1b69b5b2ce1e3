#include "engine/study/readings.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "engine/scene/framing.h"

namespace gnomon {
namespace {

constexpr std::array<std::string_view, 11> orientation_names{
    "up", "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west", "down", "indoors"};

/// An index into `orientation_names`, for a normal in the coordinates north, east and up.
size_t orientation_index(const dvec3& normal) {
    if (std::abs(normal.z) > cos_facing_limit) return normal.z > 0 ? 0 : 9;
    const double eighths = std::atan2(normal.y, normal.x) * 4 / std::numbers::pi;
    return 1 + static_cast<size_t>(std::lround(eighths + 8) % 8);
}

Total& part_named(std::string_view name, Total& whole) {
    std::vector<Total>& parts = whole.by_orientation;
    const auto found = std::ranges::find(parts, name, &Total::name);
    return found != parts.end() ? *found : parts.emplace_back(Total{std::string(name)});
}

void make_means(Total& total) {
    for (Reading* reading : {&total.with, &total.without}) reading->add(std::exchange(*reading, {}), 1 / total.area);
    total.fraction_reaching /= total.area;
    total.fraction_reaching_without /= total.area;
}

void finish_total(Total& total) {
    make_means(total);
    std::erase_if(total.by_orientation, [](const Total& part) { return !(part.area > 0); });
    for (Total& part : total.by_orientation) make_means(part);
    std::ranges::sort(total.by_orientation, {},
                      [](const Total& part) { return std::ranges::find(orientation_names, part.name); });
}

}  // namespace

void Reading::add(const Reading& other, double weight) {
    for (double Reading::*figure :
         {&Reading::hours, &Reading::sky, &Reading::beam, &Reading::diffuse, &Reading::weighted_hours, &Reading::vsc})
        this->*figure += weight * other.*figure;
}

double ratio_of(double after, double before) {
    return after == before ? 1 : after / before;
}

std::string Column::name() const {
    constexpr std::array<std::string_view, 7> names{"hours",       "sky", "beam",         "diffuse",
                                                    "irradiation", "vsc", "transmittance"};
    std::string text(names.at(static_cast<size_t>(quantity)));
    if (is_ratio) return text + "_ratio";
    if (map != StudyMap::with) text.append("_").append(study_map_names.at(static_cast<size_t>(map)));
    return text;
}

double Column::of(const Reading& with, const Reading& without) const {
    const auto pick = [this](const Reading& from) {
        const double transmittance = from.hours > 0 ? from.weighted_hours / from.hours : 0;
        return std::array{from.hours, from.sky,     from.beam, from.diffuse, from.beam + from.diffuse,
                          from.vsc,   transmittance}[static_cast<size_t>(quantity)];
    };
    if (is_ratio) return ratio_of(pick(with), pick(without));
    return map == StudyMap::difference ? pick(with) - pick(without) : pick(map == StudyMap::with ? with : without);
}

std::vector<Column> StudyResult::columns() const {
    std::vector<Quantity> first{Quantity::hours, Quantity::sky};
    if (study.weather) first.insert(first.end(), {Quantity::beam, Quantity::diffuse, Quantity::irradiation});
    // Scripts may count columns, so the first quantities stay together, with all their parts.
    const std::array groups{first, std::vector{Quantity::vsc, Quantity::transmittance}};
    std::vector<Column> columns;
    for (const std::vector<Quantity>& group : groups) {
        for (const StudyMap map : {StudyMap::with, StudyMap::without, StudyMap::difference}) {
            for (const Quantity quantity : group) columns.push_back({quantity, map});
            if (!compares()) break;
        }
    }
    for (size_t index = 0, count = columns.size(); index < count; ++index) {
        if (columns[index].map == StudyMap::difference)
            columns.push_back({columns[index].quantity, StudyMap::difference, true});
    }
    return columns;
}

double energy_of(const Total& total, StudyMap map, const StudyResult& result) {
    return total.value({Quantity::irradiation, map}) * total.area * result.unit_metres * result.unit_metres;
}

Totals totals_of(const StudyResult& result, double threshold) {
    Totals totals{threshold};
    for (const std::string& name : result.sensors.names) totals.by_name.push_back({name});
    // The tolerance keeps rounding from failing a sensor that gets exactly the threshold.
    const double enough = threshold * result.days().count() * (1 - 1e-5);
    const dmat3 compass(north_direction(result.place.north, result.zenith),
                        north_direction(result.place.north + 90, result.zenith), glm::normalize(result.zenith));
    const bool has_outside = !std::ranges::all_of(result.sensors.all, &Sensor::is_indoors);
    for (size_t i = 0; i < result.with.size(); ++i) {
        const Sensor& sensor = result.sensors.all[i];
        const Reading& without = (result.compares() ? result.without : result.with)[i];
        const std::string_view way = has_outside && sensor.is_indoors
                                         ? orientation_names.back()
                                         : orientation_names.at(orientation_index(dvec3(sensor.normal) * compass));
        Total& named = totals.by_name[sensor.name];
        for (Total* total : {&totals.all, &named, &part_named(way, totals.all), &part_named(way, named)}) {
            ++total->sensors;
            total->area += sensor.area;
            total->with.add(result.with[i], sensor.area);
            total->without.add(without, sensor.area);
            if (result.with[i].hours >= enough) total->fraction_reaching += sensor.area;
            if (without.hours >= enough) total->fraction_reaching_without += sensor.area;
        }
    }
    std::erase_if(totals.by_name, [](const Total& total) { return !(total.area > 0); });
    for (Total& total : totals.by_name) finish_total(total);
    finish_total(totals.all);
    return totals;
}

}  // namespace gnomon
