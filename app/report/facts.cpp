#include "app/report/facts.h"

#include <absl/strings/str_replace.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "app/report/totals_table.h"
#include "engine/formats/toml/object_names.h"
#include "engine/render/film/legend.h"
#include "engine/scene/calendar.h"
#include "engine/scene/framing.h"
#include "engine/scene/pose.h"
#include "engine/scene/units.h"
#include "engine/study/weather.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// A longer list is cut short, and the rest of it is counted.
constexpr size_t max_listed = 200;

std::vector<std::string> cut_short(std::vector<std::string> items) {
    if (items.size() <= max_listed) return items;
    const size_t more = items.size() - max_listed;
    items.resize(max_listed);
    items.push_back(fmt::format("and {} more", more));
    return items;
}

std::string list_text(std::vector<std::string> items) {
    return fmt::format("{}", fmt::join(cut_short(std::move(items)), ", "));
}

template <class Indices>
std::string names_text(const std::vector<std::string>& names, const Indices& indices) {
    std::vector<std::string> chosen;
    for (const uint32_t index : indices) chosen.push_back(names.at(index));
    return list_text(std::move(chosen));
}

std::string triple_text(const dvec3& vector, std::string_view suffix = "") {
    return fmt::format("({}, {}, {}){}", decimal_text(vector.x), decimal_text(vector.y), decimal_text(vector.z),
                       suffix);
}

std::string pivot_text(const Object& object) {
    if (object.pivot == dvec3(0)) return "around its middle";
    const bool is_side = glm::length(object.pivot) == 1 && glm::dot(glm::abs(object.pivot), dvec3(1)) == 1;
    return is_side ? fmt::format("around its {} side", axis_text(object.pivot))
                   : "around " + triple_text(pivot_point(object));
}

std::string model_text(const ModelSource& model) {
    std::string text = model.builtin ? "the built-in scene" : model.file.filename().string();
    if (model.scale != dvec3(1)) text += ", scaled by " + triple_text(model.scale);
    if (model.rotate != dvec3(0)) text += ", turned by " + triple_text(model.rotate, " degrees");
    if (model.translate != dvec3(0)) text += ", moved by " + triple_text(model.translate);
    if (!model.scatter.empty()) text += fmt::format(", in {} copies", model.scatter.size());
    return text;
}

/// Adds a line for each distinct edit, with the objects that have it. `edit_of` is empty for an object that has none.
void add_edits(std::string_view name, const Scene& scene, const std::vector<std::string>& names,
               const std::function<std::optional<std::string>(const Object&)>& edit_of, std::vector<Fact>& facts) {
    std::map<std::string, std::vector<uint32_t>> objects;
    for (uint32_t index = 0; index < scene.objects.size(); ++index) {
        if (const std::optional<std::string> edit = edit_of(scene.objects[index])) objects[*edit].push_back(index);
    }
    std::vector<std::string> lines;
    lines.reserve(objects.size());
    for (const auto& [edit, indices] : objects) lines.push_back(names_text(names, indices) + edit);
    if (!lines.empty()) facts.push_back({std::string(name), cut_short(std::move(lines))});
}

void add_object_edits(const Scene& scene, Unit unit, std::vector<Fact>& facts) {
    const std::vector<std::string> names = unique_names(scene);
    const auto add = [&](std::string_view name, const auto& has_edit, const auto& text_of_edit) {
        const auto edit_of = [&](const Object& object) {
            return has_edit(object) ? std::optional<std::string>(text_of_edit(object)) : std::nullopt;
        };
        add_edits(name, scene, names, edit_of, facts);
    };
    const auto no_text = [](const Object&) { return ""; };
    const std::string symbol = unit == Unit::unknown ? "" : fmt::format(" {}", symbol_of(unit));
    add("Hidden", std::mem_fn(&Object::hidden), no_text);
    add("No shadow", std::not_fn(&Object::casts_shadow), no_text);
    add(
        "Moved", [](const Object& each) { return each.offset != dvec3(0); },
        [&](const Object& each) { return " by " + triple_text(each.offset, symbol); });
    add("Turned", is_turned,
        [](const Object& each) { return " by " + triple_text(each.rotate, " degrees, ") + pivot_text(each); });
    add(
        "Scaled", [](const Object& each) { return each.scale != dvec3(1); },
        [](const Object& each) { return " by " + triple_text(each.scale, ", ") + pivot_text(each); });
}

std::vector<std::string> warnings_without_folders(const Scene& scene) {
    std::vector<std::pair<std::string, std::string>> folders;
    for (const std::filesystem::path& source : scene.sources) {
        if (source.has_parent_path() && source.parent_path() != source.root_path())
            folders.emplace_back((source.parent_path() / "").string(), "");
    }
    std::vector<std::string> lines;
    lines.reserve(scene.warnings.size());
    for (const std::string& warning : scene.warnings) lines.push_back(absl::StrReplaceAll(warning, folders));
    return cut_short(std::move(lines));
}

}  // namespace

std::vector<Fact> study_facts(const StudyResult& result, const Scene& scene, Unit unit) {
    std::vector<Fact> facts;
    const auto add = [&](std::string name, std::string text) { facts.push_back({std::move(name), {std::move(text)}}); };
    const SunPlace& place = result.place;
    const int days = result.days().count();
    add("Place", fmt::format("{} ({})", place_text(place), place.zone.empty() ? clock_text(place) : place.zone));
    add("Up", axis_text(glm::normalize(result.zenith)) + " in the model");
    add("North",
        fmt::format("{}{} in the model", place.north == 0 ? "" : decimal_text(place.north) + "° clockwise from ",
                    axis_text(north_direction(0, result.zenith))));
    add("Dates", days_text(result.days()) + (days > 1 ? fmt::format(", {} days", days) : ""));
    const Sensors& sensors = result.sensors;
    add("Sensors",
        fmt::format("{}, {}", sensors.all.size(), sensors.is_grid() ? grid_text(sensors, unit) : "at given points"));
    if (!result.versus.empty()) {
        add("Compared with", result.versus.filename().string());
    } else if (result.compares()) {
        add("With and without", names_text(unique_names(scene), result.study.without));
    }
    if (const std::shared_ptr<const Weather>& weather = result.study.weather) {
        const std::string shift = shift_text(*weather);
        add("Weather", fmt::format("{}: {}{}{}", weather->file.filename().string(),
                                   weather->station.empty() ? "" : weather->station + ", ",
                                   place_text(weather->place_on({})), shift.empty() ? "" : ", " + shift));
    }
    return facts;
}

std::vector<Fact> model_facts(const Scene& scene, Unit unit) {
    std::vector<Fact> facts;
    std::vector<std::string> models(scene.models.size());
    std::transform(scene.models.begin(), scene.models.end(), models.begin(), model_text);
    if (!models.empty()) facts.push_back({models.size() == 1 ? "File" : "Files", cut_short(std::move(models))});
    facts.push_back({"Unit", {unit == Unit::unknown ? "not stated; taken as metres" : std::string(symbol_of(unit))}});
    const size_t unedited = facts.size();
    add_object_edits(scene, unit, facts);
    if (!scene.edited_materials.empty())
        facts.push_back({"Edited materials", {names_text(unique_material_names(scene), scene.edited_materials)}});
    if (const std::optional<Playhead>& playhead = scene.playhead) {
        facts.push_back({"Pose",
                         {fmt::format("the clip {}, at {} s", clip_text(*scene.geometry, playhead->clip),
                                      decimal_text(playhead->seconds))}});
    }
    if (facts.size() == unedited) facts.push_back({"Edits", {"none"}});
    if (!scene.warnings.empty()) facts.push_back({"Warnings", warnings_without_folders(scene)});
    return facts;
}

}  // namespace gnomon
