#include "app/report/totals_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "engine/render/film/legend.h"
#include "engine/scene/units.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

struct Figure {
    std::string title;
    int decimals;
    std::function<dvec2(const Total&)> values;  ///< with, and without
};

std::vector<Figure> figures_of(const StudyResult& result, const Totals& totals) {
    const auto mean = [](Quantity quantity, double factor) {
        return [=](const Total& total) {
            return factor * dvec2(total.value({quantity}), total.value({quantity, StudyMap::without}));
        };
    };
    const int days = result.days().count();
    std::vector<Figure> figures{{"Sun, h", days > 1 ? 1 : 2, mean(Quantity::hours, 1)}};
    if (days > 1) figures.push_back({"Sun, h a day", 2, mean(Quantity::hours, 1.0 / days)});
    figures.push_back(
        {fmt::format("Gets {} h{}, %", decimal_text(totals.threshold), days > 1 ? " a day" : ""), 1,
         [](const Total& total) { return 100.0 * dvec2(total.fraction_reaching, total.fraction_reaching_without); }});
    const auto is_behind_glass = [](const Total& total) {
        return total.with.weighted_hours < 0.99 * total.with.hours ||
               total.without.weighted_hours < 0.99 * total.without.hours;
    };
    if (std::any_of(totals.by_name.begin(), totals.by_name.end(), is_behind_glass))
        figures.push_back({"Transmittance, %", 0, mean(Quantity::transmittance, 100)});
    figures.push_back({"Sky, %", 1, mean(Quantity::sky, 100)});
    const auto is_steep = [&](const Sensor& sensor) {
        return std::abs(glm::dot(dvec3(sensor.normal), glm::normalize(result.zenith))) < 0.5;
    };
    if (std::any_of(result.sensors.all.begin(), result.sensors.all.end(), is_steep))
        figures.push_back({"VSC, %", 1, mean(Quantity::vsc, 100)});
    if (!result.study.weather) return figures;
    const int decimals = days > 31 ? 1 : 2;
    if (!result.compares()) {
        figures.push_back({"Beam, kWh/m²", decimals, mean(Quantity::beam, 1)});
        figures.push_back({"Diffuse, kWh/m²", decimals, mean(Quantity::diffuse, 1)});
    }
    figures.push_back({"Irradiation, kWh/m²", decimals, mean(Quantity::irradiation, 1)});
    const auto energy = [&result](const Total& total) {
        return dvec2(energy_of(total, StudyMap::with, result), energy_of(total, StudyMap::without, result));
    };
    if (has_energy(result)) figures.push_back({"Energy, kWh", days > 31 ? 0 : 1, energy});
    return figures;
}

}  // namespace

std::string axis_text(const dvec3& direction) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(direction[axis]) > 1 - 1e-9)
            return fmt::format("{}{:c}", direction[axis] < 0 ? "−" : "+", 'X' + axis);
    }
    return fmt::format("({:.3f}, {:.3f}, {:.3f})", direction.x, direction.y, direction.z);
}

std::string grid_text(const Sensors& grid, Unit unit) {
    std::string text = "on a grid of " + length_text(grid.spacing, unit);
    if (grid.min_spacing < grid.spacing)
        text =
            fmt::format("on grids of {} to {}", decimal_text(grid.min_spacing, 2), length_text(grid.spacing, unit, 2));
    return grid.facing ? text + ", facing " + axis_text(glm::normalize(*grid.facing)) : text;
}

std::string before_text(const StudyResult& result, const Scene& scene) {
    return result.versus.empty() ? "without " + objects_text(scene, result.study.without)
                                 : "in " + result.versus.filename().string();
}

std::string finding_text(const StudyResult& result, const Totals& totals, const Scene& scene) {
    const Total& all = totals.all;
    const int days = result.days().count();
    const bool is_one = totals.by_name.size() == 1 && !totals.by_name.front().name.empty();
    std::string text = fmt::format("{} {:.2f} hours of direct sun{} on average",
                                   is_one ? totals.by_name.front().name + " gets" : "All together get",
                                   all.with.hours / days, days > 1 ? " a day" : "");
    if (result.compares())
        text += fmt::format(", against {:.2f} {}", all.without.hours / days, before_text(result, scene));
    text += fmt::format(". {:.0f}% of the {} {} hours or more", 100 * all.fraction_reaching,
                        result.sensors.is_grid() ? "area gets" : "points get", decimal_text(totals.threshold));
    if (result.compares()) text += fmt::format(", against {:.0f}%", 100 * all.fraction_reaching_without);
    if (!has_energy(result)) return text + '.';
    const auto energy = [&](StudyMap map) { return decimal_text(energy_of(all, map, result)) + " kWh"; };
    text += fmt::format(". The whole area receives {}", energy(StudyMap::with));
    return text + (result.compares() ? ", against " + energy(StudyMap::without) : "") + '.';
}

TotalsTable::TotalsTable(const StudyResult& result, const Totals& totals, Unit unit, size_t max_rows) {
    const bool is_grid = result.sensors.is_grid();
    const std::vector<Figure> figures = figures_of(result, totals);
    headings = {{is_grid ? "Object" : "Name"}, {is_grid ? "Area" : "Points"}};
    std::vector<std::string_view> parts{""};
    if (result.compares()) parts = {"without", "with", "change", "ratio"};
    if (!result.versus.empty()) parts = {"before", "after", "change", "ratio"};
    for (const Figure& figure : figures) {
        for (const std::string_view part : parts) headings.push_back({figure.title, part});
    }
    if (is_grid) headings.push_back({"Sensors"});
    const auto add_row = [&](const std::string& name, const Total& total) {
        rows.push_back({name, is_grid ? area_text(total.area, unit) : std::to_string(total.sensors)});
        for (const Figure& figure : figures) {
            const dvec2 values = figure.values(total);
            const double scale = std::pow(10, figure.decimals);
            const double change = (std::round(values.x * scale) - std::round(values.y * scale)) / scale;
            if (result.compares()) rows.back().push_back(fmt::format("{:.{}f}", values.y, figure.decimals));
            rows.back().push_back(fmt::format("{:.{}f}", values.x, figure.decimals));
            if (!result.compares()) continue;
            const double ratio = ratio_of(values.x, values.y);
            rows.back().push_back(change == 0 ? "0" : fmt::format("{:+.{}f}", change, figure.decimals));
            rows.back().push_back(std::isfinite(ratio) ? fmt::format("{:.2f}", ratio) : "-");
        }
        if (is_grid) rows.back().push_back(std::to_string(total.sensors));
    };
    std::vector<const Total*> listed;
    for (const Total& total : totals.by_name) listed.push_back(&total);
    if (listed.size() > max_rows) {
        std::stable_sort(listed.begin(), listed.end(),
                         [](const Total* a, const Total* b) { return a->area > b->area; });
        notes.push_back(
            fmt::format("Of {} names, the {} largest are listed. All counts every one.", listed.size(), max_rows));
        listed.resize(max_rows);
    }
    for (const Total* total : listed) add_row(total->name.empty() ? "(no name)" : total->name, *total);
    if (listed.size() > 1) add_row("All", totals.all);
    first_orientation_row = rows.size();
    for (const Total& part : totals.all.by_orientation) {
        if (totals.all.by_orientation.size() > 1)
            add_row(part.name == "indoors" ? "Indoors" : "Facing " + part.name, part);
    }
    if (result.flipped_names.empty()) return;
    const size_t others = result.flipped_names.size() - 1;
    notes.push_back(
        fmt::format("Faces of {}{}, with an area of {}, are wound the wrong way, so their backs were studied.",
                    result.sensors.names.at(*result.flipped_names.begin()),
                    others > 0 ? fmt::format(" and {} more", others) : "", area_text(result.flipped_area, unit)));
}

std::vector<std::vector<ColumnGroup>> TotalsTable::parts_within(size_t room,
                                                                const std::function<size_t(size_t)>& width_of) const {
    std::vector<ColumnGroup> groups;
    for (size_t column = 1; column < headings.size(); ++column) {
        if (headings[column].starts_title()) groups.push_back({column});
        ++groups.back().count;
        groups.back().width += width_of(column);
    }
    const auto packed = [&](size_t width) {
        std::vector<std::vector<ColumnGroup>> parts;
        size_t used = 0;
        for (const ColumnGroup& group : groups) {
            if (parts.empty() || used + group.width > width) {
                parts.emplace_back();
                used = 0;
            }
            parts.back().push_back(group);
            used += group.width;
        }
        return parts;
    };
    const size_t fewest = packed(room).size();
    while (room > 1 && packed(room - 1).size() == fewest) --room;
    return packed(room);
}

}  // namespace gnomon
