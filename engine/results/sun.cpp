#include "engine/results/sun.h"

#include "engine/render/study/sun_path.h"
#include "engine/study/readings.h"
#include "engine/study/weather.h"

namespace gnomon {
namespace {

Json figures_as_json(const Total& total, const StudyResult& result) {
    Json json = Json::object({{"name", total.name},
                              {"sensors", total.sensors},
                              {"area", result.sensors.is_grid() ? Json(total.area) : Json()}});
    for (const Column& column : result.columns()) json[column.name()] = total.value(column);
    json["share"] = total.fraction_reaching;
    if (result.compares()) {
        json["share_without"] = total.fraction_reaching_without;
        json["share_ratio"] = ratio_of(total.fraction_reaching, total.fraction_reaching_without);
    }
    if (!has_energy(result)) return json;
    json["energy"] = energy_of(total, StudyMap::with, result);
    if (result.compares()) {
        json["energy_without"] = energy_of(total, StudyMap::without, result);
        json["energy_difference"] = energy_of(total, StudyMap::difference, result);
    }
    return json;
}

Json json_of(const Total& total, const StudyResult& result) {
    Json json = figures_as_json(total, result);
    json["orientations"] =
        json_list(total.by_orientation, [&](const Total& part) { return figures_as_json(part, result); });
    return json;
}

}  // namespace

Json json_of(const StudyResult& result, const Totals& totals, const Settings& settings, const std::string& device) {
    Json all = json_of(totals.all, result);
    all.erase("name");
    Json place = place_as_json(placed_sun(settings));
    for (const char* key : {"north", "date", "time"}) place.erase(key);
    return Json::object(
        {{"place", place},
         {"north", result.place.north},
         {"up", result.zenith},
         {"from", day_text(result.days().first)},
         {"to", day_text(result.days().last)},
         {"days", result.days().count()},
         {"step", step_of(result.study, result.place)},
         {"weather_shift", result.study.weather ? Json(result.study.weather->shift) : Json()},
         {"sensors", result.with.size()},
         {"grid", result.sensors.is_grid() ? Json(result.sensors.spacing) : Json()},
         {"versus", result.versus.empty() ? Json() : Json(result.versus.string())},
         {"finest_grid", result.sensors.is_grid() ? Json(result.sensors.min_spacing) : Json()},
         {"facing", result.sensors.facing ? Json(*result.sensors.facing) : Json()},
         {"threshold", totals.threshold},
         {"all", all},
         {"objects", json_list(totals.by_name, [&](const Total& total) { return json_of(total, result); })},
         {"turned_area", result.flipped_area},
         {"trace_ms", result.trace_ms},
         {"device", device}});
}

Json json_of(const SunPath& path) {
    const auto with_sight = [&](Json object, const SunPath::Sight& sight) {
        object["verdict"] = sight.faces_away ? "faces-away" : sight.is_lit() ? "lit" : "blocked";
        object["blocker"] = sight.blocker ? Json(path.blockers[*sight.blocker].name) : Json();
        return object;
    };
    const auto spell = [&](const SunPath::SunSpell& each) {
        return with_sight(Json::object({{"from", time_text(each.spell.from)},
                                        {"to", time_text(each.spell.to)},
                                        {"hours", each.spell.hours()}}),
                          each.sight);
    };
    const auto patch = [&](const SunPath::Patch& each) {
        return with_sight(Json::object({{"azimuth", each.azimuth}, {"low", each.low}, {"high", each.high}}),
                          each.sight);
    };
    const auto blocker = [](const SunPath::Blocker& each) {
        return Json::object({{"name", each.name},
                             {"object", each.object},
                             {"hours", each.hours},
                             {"shared_hours", each.shared_hours},
                             {"sky", each.sky}});
    };
    return Json::object({{"from", day_text(path.days.first)},
                         {"to", day_text(path.days.last)},
                         {"hours", path.hours},
                         {"hours_facing_away", path.hours_facing_away},
                         {"shared_hours", path.shared_hours},
                         {"blockers", json_list(path.blockers, blocker)},
                         {"date", date_text(path.place)},
                         {"spells", json_list(path.spells, spell)},
                         {"skyline", json_list(path.skyline, patch)}});
}

void print_sun_path(const SunPath& path) {
    fmt::print("\nSun path, {}, with {}: {:.2f} h of direct sun\n", days_text(path.days), north_text(path.place),
               path.hours);
    const auto row = [](double hours, const std::string& text) {
        if (hours > 0) fmt::print("  {:<18}{}\n", fmt::format("{:.2f} h", hours), text);
    };
    for (const SunPath::Blocker& blocker : path.blockers)
        row(blocker.hours, fmt::format("are taken by \"{}\", and come back without it", blocker.name));
    row(path.shared_hours, "are shared, and come back only without several of these:");
    for (const size_t index : sharing_blockers(path)) {
        const SunPath::Blocker& blocker = path.blockers[index];
        fmt::print("    {:<16}\"{}\"\n", fmt::format("{:.2f} h", blocker.shared_hours), blocker.name);
    }
    row(path.hours_facing_away, "are behind its own surface");
    fmt::print("On {} ({}){}\n", date_text(path.place), clock_text(path.place),
               path.spells.empty() ? " the sun does not rise" : ":");
    for (const auto& [spell, sight] : path.spells)
        fmt::print("  {} to {}    {}\n", time_text(spell.from), time_text(spell.to), sight_text(path, sight));
}

}  // namespace gnomon
