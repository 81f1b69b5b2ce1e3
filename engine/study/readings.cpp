#include "engine/study/readings.h"
#include <utility>

namespace gnomon {
namespace {

void add(const Reading& reading, double weight, Reading& sum) {
    sum.hours += weight * reading.hours;
    sum.sky += weight * reading.sky;
    sum.beam += weight * reading.beam;
    sum.diffuse += weight * reading.diffuse;
}

void make_means(Total& total) {
    for (Reading* reading : {&total.with, &total.without}) add(std::exchange(*reading, {}), 1 / total.area, *reading);
    total.fraction_reaching /= total.area;
    total.fraction_reaching_without /= total.area;
}

}  // namespace

std::string Column::name() const {
    constexpr std::array<std::string_view, 5> names{"hours", "sky", "beam", "diffuse", "irradiation"};
    std::string text(names.at(static_cast<size_t>(quantity)));
    if (map != StudyMap::with) text.append("_").append(study_map_names.at(static_cast<size_t>(map)));
    return text;
}

double Column::of(const Reading& with, const Reading& without) const {
    const auto pick = [this](const Reading& from) {
        return std::array{from.hours, from.sky, from.beam, from.diffuse,
                          from.beam + from.diffuse}[static_cast<size_t>(quantity)];
    };
    return map == StudyMap::difference ? pick(with) - pick(without) : pick(map == StudyMap::with ? with : without);
}

std::vector<Column> StudyResult::columns() const {
    std::vector<Column> columns;
    for (const StudyMap map : {StudyMap::with, StudyMap::without, StudyMap::difference}) {
        columns.insert(columns.end(), {{Quantity::hours, map}, {Quantity::sky, map}});
        if (study.weather)
            columns.insert(columns.end(),
                           {{Quantity::beam, map}, {Quantity::diffuse, map}, {Quantity::irradiation, map}});
        if (!compares()) break;
    }
    return columns;
}

Totals totals_of(const StudyResult& result, double threshold) {
    Totals totals{threshold};
    for (const std::string& name : result.sensors.names) totals.by_name.push_back({name});
    // The tolerance keeps rounding from failing a sensor that gets exactly the threshold.
    const double enough = threshold * result.days().count() * (1 - 1e-5);
    for (size_t i = 0; i < result.with.size(); ++i) {
        const Sensor& sensor = result.sensors.all[i];
        const Reading& without = (result.compares() ? result.without : result.with)[i];
        for (Total* total : {&totals.all, &totals.by_name[sensor.name]}) {
            ++total->sensors;
            total->area += sensor.area;
            add(result.with[i], sensor.area, total->with);
            add(without, sensor.area, total->without);
            if (result.with[i].hours >= enough) total->fraction_reaching += sensor.area;
            if (without.hours >= enough) total->fraction_reaching_without += sensor.area;
        }
    }
    std::erase_if(totals.by_name, [](const Total& total) { return !(total.area > 0); });
    for (Total& total : totals.by_name) make_means(total);
    make_means(totals.all);
    return totals;
}

}  // namespace gnomon
