#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/panels/lights/light_fields.h"
#include "engine/render/device/frame_setup.h"
#include "engine/scene/calendar.h"
#include "engine/scene/sun.h"
#include "engine/scene/time_zones.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// Accepts a time zone's name, a UTC offset, or empty text for the place's own zone.
void parse_clock(std::string_view text, SunPlace& place) {
    if (trimmed(text).empty()) {
        place.clock = Clock::of_place;
    } else if (text.find_first_of("0123456789") != std::string_view::npos && text.find('/') == std::string_view::npos) {
        place.utc_offset = parse_utc_offset(text);
        place.clock = Clock::fixed_offset;
    } else {
        place.zone = parse_zone(text);
        place.clock = Clock::named_zone;
    }
}

/// The latitude field and the longitude field each also accept both coordinates, as they are copied from a map.
void parse_coordinate(std::string_view text, double (*parse)(std::string_view), double SunPlace::*field,
                      SunPlace& place) {
    try {
        place.*field = parse(text);
    } catch (const Error&) {
        if (text.find_first_of(",;") == std::string_view::npos) throw;
        const dvec2 both = parse_place(text);
        place.latitude = both.x;
        place.longitude = both.y;
    }
}

void draw_place(SunPlace& place) {
    using Parser = std::function<void(std::string_view, SunPlace&)>;
    const auto reader = [&](const Parser& parse) -> kit::TextReader {
        return [&place, parse](std::string_view text) {
            return edit_place(place, [&](SunPlace& edited) { parse(text, edited); });
        };
    };
    const auto slider = [&](std::string_view label, double SunPlace::*field, const kit::Range& range, double steps,
                            const Parser& parse, std::string_view help) {
        if (double value = place.*field; kit::typed_slider_row(label, value, range, reader(parse), help))
            edit_place(place, [&](SunPlace& edited) { edited.*field = std::round(value * steps) / steps; });
    };
    const auto degrees = [](double angle, char plus, char minus) {
        return fmt::format("{:.2f}° {}", std::abs(angle), angle < 0 ? minus : plus);
    };
    slider(
        "Time", &SunPlace::hour, {.high = 24, .caption = time_text(place.hour)}, 60,
        [](std::string_view text, SunPlace& edited) { edited.hour = parse_time(text); }, "By the clock below.");
    kit::typed_row("Date", date_text(place), reader(parse_date), "Such as 2026-06-21, 21.06.2026 or 21 June.");
    slider(
        "Latitude", &SunPlace::latitude, {.low = -90, .high = 90, .caption = degrees(place.latitude, 'N', 'S')}, 100,
        [](std::string_view text, SunPlace& edited) {
            parse_coordinate(text, parse_latitude, &SunPlace::latitude, edited);
        },
        "North of the equator. Both coordinates can be typed here at once.");
    slider(
        "Longitude", &SunPlace::longitude, {.low = -180, .high = 180, .caption = degrees(place.longitude, 'E', 'W')},
        100,
        [](std::string_view text, SunPlace& edited) {
            parse_coordinate(text, parse_longitude, &SunPlace::longitude, edited);
        },
        "East of Greenwich.");
    kit::typed_row("Clock", place.zone.empty() ? "UTC" + offset_text(place.utc_offset) : place.zone,
                   reader(parse_clock), "A time zone, or an offset such as +05:30. Empty it for the place's own zone.");
    kit::value_row("UTC offset",
                   offset_text(place.utc_offset) + (place.clock == Clock::of_place ? ", by the place" : ""),
                   "Of that clock on that date, summer time included.");
    kit::slider_row("North", place.north, {-180, 180, "%.1f°"},
                    "Clockwise, seen from above, from the world's forward: -Z where +Y is up, +Y where +Z is.");
    const SunPosition sun = sun_position(place);
    kit::value_row("Stands",
                   fmt::format("{:.1f}° {}, bearing {:.1f}°", std::abs(sun.elevation),
                               sun.elevation < 0 ? "below" : "high", sun.azimuth),
                   "Against the horizon, and clockwise from north.");
}

}  // namespace

void draw_sun_fields(Light& light, const Ui& ui) {
    const dvec3& zenith = ui.settings.lighting.zenith;
    kit::slider_row("Diameter", light.angle, {0, 20, "%.1f°"},
                    "How wide the sun looks. The real one is 0.5°, and 0 gives hard shadows.");
    static const std::vector<kit::Option> ways = {{"Direction", "Set where it stands."},
                                                  {"Place and time", "Work it out from where on Earth the scene is."}};
    if (const auto picked = kit::buttons_row("Set by", ways, light.place ? 1 : 0, "What puts the sun in its place.")) {
        light.direction = direction_of(light, zenith);
        const bool was_placed = light.place.has_value();
        light.place = *picked == 1 ? std::optional(light.place.value_or(place_of_sun(ui.settings))) : std::nullopt;
        if (light.place && !was_placed)
            edit_place(*light.place, [](SunPlace& place) { place.clock = Clock::of_place; });
        light.shades_unlit = true;
    }
    if (light.place) {
        draw_place(*light.place);
    } else {
        draw_direction(light, zenith, "the sun stands");
    }
}

}  // namespace gnomon
