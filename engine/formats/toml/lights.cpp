#include "engine/formats/toml/lights.h"

#include <algorithm>

#include "engine/formats/toml/table.h"
#include "engine/formats/toml/table_text.h"
#include "engine/scene/calendar.h"
#include "engine/scene/light_kinds.h"
#include "engine/scene/time_zones.h"
#include "engine/support/error.h"

namespace gnomon {
namespace scene_file {
namespace {

/// Passes the key's text to `parse`, and adds the line number to any error.
void read_text(Table& table, std::string_view key, const std::function<void(std::string_view)>& parse) {
    const std::optional<std::string> text = table.spelling(key);
    try {
        if (text) parse(*text);
    } catch (const Error& error) {
        table.refuse(key, fmt::format("cannot be read: {}", error.what()));
    }
}

/// Reads a key that is either a number or text for `parse`.
void read_amount(Table& table, std::string_view key, double& value, const Range& range,
                 double (*parse)(std::string_view)) {
    if (!table.has_number(key)) return read_text(table, key, [&](std::string_view text) { value = parse(text); });
    table(key, value, range);
}

/// A bare number counts as decimal hours. One that looks like a clock time gets a warning, or is refused if a trailing
/// 0 shows that it is one, as in 14.30.
void read_hours(Table& table, std::string_view key, double& value, const Range& range,
                double (*parse)(std::string_view)) {
    read_amount(table, key, value, range, parse);
    const std::string written = table.has_number(key) ? table.spelling(key).value() : "";
    if (written.size() < 4 || written[written.size() - 3] != '.') return;
    try {
        parse(written);
    } catch (const Error& error) {
        if (written.ends_with('0')) table.refuse(key, fmt::format("cannot be read: {}, in quotes", error.what()));
        table.warn(key, fmt::format("is taken as a number of hours, though {}, in quotes", error.what()));
    }
}

SunPlace read_place(Table& table, double north) {
    SunPlace place{.clock = table.has("utc_offset") ? Clock::fixed_offset : Clock::of_place};
    place.north = north;
    table.require("latitude");
    table.require("longitude");
    read_amount(table, "latitude", place.latitude, allowed::latitude, parse_latitude);
    read_amount(table, "longitude", place.longitude, allowed::longitude, parse_longitude);
    read_fields(table, place);
    read_text(table, "date", [&](std::string_view text) { parse_date(text, place); });
    read_hours(table, "time", place.hour, allowed::hour, parse_time);
    read_hours(table, "utc_offset", place.utc_offset, allowed::utc_offset, parse_utc_offset);
    read_text(table, "zone", [&](std::string_view text) {
        if (place.clock == Clock::fixed_offset) fail("utc_offset sets the clock too; give one of them");
        place.zone = parse_zone(text);
        place.clock = Clock::named_zone;
    });
    set_clock(place);
    return place;
}

/// The keys that are written even at their defaults: those that a reader of the file would look for, and those whose
/// default depends on the scene.
std::vector<std::string_view> keys_to_keep(const Light& light) {
    std::vector<std::string_view> keys{"kind", "intensity"};
    if (!light.place || light.kind != LightKind::sun) keys.emplace_back("direction");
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

Light read_light(Table& table, const dvec3& zenith, double north) {
    Light light;
    table.require("kind");
    read_fields(table, light);
    if (std::optional<Table> place = table.table("place")) {
        if (light.kind != LightKind::sun) table.refuse("place", "is only for a sun");
        light.place = read_place(*place, north);
    } else {
        table.require(light.kind == LightKind::sun ? "direction" : "position");
        if (!table.has("direction")) light.direction = -zenith;
    }
    if (!table.has("inner_angle")) light.inner_angle *= light.outer_angle / Light{}.outer_angle;
    if (!table.has("outer_angle")) light.outer_angle = std::max(light.outer_angle, light.inner_angle);
    if (light.inner_angle > light.outer_angle) table.refuse("inner_angle", "must not be more than outer_angle");
    return light;
}

TableText place_table(const SunPlace& place) {
    TableText text;
    text.add_number("latitude", place.latitude, allowed::latitude);
    text.add_number("longitude", place.longitude, allowed::longitude);
    if (place.clock == Clock::fixed_offset) text.add_number("utc_offset", place.utc_offset, allowed::utc_offset);
    if (place.clock == Clock::named_zone) text.add_string("zone", place.zone);
    text = text_of(place, text);
    text.add_toml("date", date_text(place));
    if (allowed::hour.allows(place.hour) && parse_time(time_text(place.hour)) == place.hour) {
        text.add_string("time", time_text(place.hour));
    } else {
        text.add_number("time", place.hour, allowed::hour);
    }
    return text;
}

TableText light_table(Light light) {
    // Neither of these corrections changes the picture, and `read_light` would refuse the uncorrected values.
    light.inner_angle = std::min(light.inner_angle, light.outer_angle);
    if (light.kind != LightKind::sun) light.place.reset();
    TableText text = text_of(light);
    if (light.place) text.add_toml("place", place_table(*light.place).as_inline());
    return text;
}

TableText write_light(const Light& light) {
    TableText text = light_table(light);
    text.drop_same(text_of(Light{}), keys_to_keep(light));
    return text;
}

}  // namespace scene_file

Light parse_light(std::string_view text, const dvec3& zenith, const FittingIntensity& fitting, double north) {
    const bool has_braces = text.substr(std::min(text.find_first_not_of(' '), text.size())).starts_with('{');
    try {
        scene_file::Table root = scene_file::Table::parse(has_braces ? fmt::format("light = {}", text)
                                                                     : fmt::format("light = {{{}}}", text));
        scene_file::Table table = root.table("light").value();
        Light light = scene_file::read_light(table, zenith, north);
        for (const std::string& warning : root.warnings()) fail("{}", warning);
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
