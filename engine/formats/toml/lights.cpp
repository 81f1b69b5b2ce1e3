#include "engine/formats/toml/lights.h"

#include <algorithm>

#include "engine/formats/toml/calendar.h"
#include "engine/formats/toml/table.h"
#include "engine/formats/toml/table_text.h"
#include "engine/support/error.h"

namespace gnomon {
namespace scene_file {
namespace {

constexpr Rule time_of_day{0, 24, false, "from 0 to 24 hours"};

SunPlace read_place(Table& table) {
    SunPlace place;
    fields(table, place);
    table.require("latitude");
    table.require("longitude");
    if (!table.has("utc_offset")) place.utc_offset = std::round(place.longitude / 15);
    if (const auto date = table.moment("date"); date && !read_date(*date, place)) {
        table.refuse("date", "must be a day of the calendar, such as 2026-06-21");
    }
    if (table.has_number("time")) {
        table("time", place.hour, time_of_day);
    } else if (const auto time = table.moment("time")) {
        const std::optional<double> hour = hour_in(*time);
        if (!hour) table.refuse("time", "must be a time of day, such as \"14:30\"");
        place.hour = hour.value_or(0);
    }
    return place;
}

TableText write_place(SunPlace place) {
    TableText text = text_of(place);
    text.add("date", date_text(place));
    if (const auto clock = clock_text(place.hour)) {
        text("time", *clock);
    } else {
        text("time", place.hour, time_of_day);
    }
    return text;
}

/// What a reader of the file would look for, and what would otherwise get a default that depends on the scene.
std::vector<std::string_view> keys_to_keep(const Light& light) {
    std::vector<std::string_view> keys{"kind", "intensity"};
    if (!light.place) keys.emplace_back("direction");
    keys.emplace_back(light.kind == LightKind::sun ? "angle" : "position");
    const LightKindInfo& kind = info_of(light.kind);
    if (kind.has_radius) keys.emplace_back("radius");
    if (kind.has_sides) keys.emplace_back("size");
    if (kind.has_cone || light.outer_angle != Light{}.outer_angle) {
        keys.insert(keys.end(), {"inner_angle", "outer_angle"});
    }
    return keys;
}

}  // namespace

Light read_light(Table& table, const dvec3& zenith) {
    Light light;
    table.require("kind");
    fields(table, light);
    if (std::optional<Table> place = table.table("place")) {
        if (light.kind != LightKind::sun) table.refuse("place", "is only for a sun");
        light.place = read_place(*place);
    } else {
        table.require(light.kind == LightKind::sun ? "direction" : "position");
        if (!table.has("direction")) light.direction = -zenith;
    }
    if (!table.has("inner_angle")) light.inner_angle *= light.outer_angle / Light{}.outer_angle;
    if (!table.has("outer_angle")) light.outer_angle = std::max(light.outer_angle, light.inner_angle);
    if (light.inner_angle > light.outer_angle) table.refuse("inner_angle", "must not be more than outer_angle");
    return light;
}

TableText write_light(Light light) {
    // Neither changes the picture, and the reader would refuse both.
    light.inner_angle = std::min(light.inner_angle, light.outer_angle);
    if (light.kind != LightKind::sun) light.place.reset();
    TableText text = text_of(light);
    text.drop_same(text_of(Light{}), keys_to_keep(light));
    if (light.place) text.add("place", write_place(*light.place).as_inline());
    return text;
}

}  // namespace scene_file

Light parse_light(std::string_view text, const dvec3& zenith, const FittingIntensity& fitting) {
    const bool has_braces = text.substr(std::min(text.find_first_not_of(' '), text.size())).starts_with('{');
    try {
        scene_file::Table root = scene_file::Table::parse(has_braces ? fmt::format("light = {}", text)
                                                                     : fmt::format("light = {{{}}}", text));
        scene_file::Table table = root.table("light").value();
        Light light = scene_file::read_light(table, zenith);
        for (const std::string& unknown : root.unknown_keys()) fail("{}", unknown);
        if (light.kind != LightKind::sun && !table.has("intensity")) light.intensity = fitting(light);
        return light;
    } catch (const Error& error) {
        const std::string_view message = error.what();
        constexpr std::string_view only_line = "line 1: ";
        fail("{}", message.substr(message.starts_with(only_line) ? only_line.size() : 0));
    }
}

std::string light_text(const Light& light) {
    return scene_file::write_light(light).as_inline();
}

}  // namespace gnomon
