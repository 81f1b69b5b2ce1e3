#include <algorithm>
#include <chrono>

#include "app/panels/kit/fields.h"
#include "app/panels/light_fields.h"
#include "engine/scene/sun.h"

namespace gnomon {
namespace {

std::string clock_text(double hours) {
    const long minutes = std::lround(hours * 60);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

void draw_date(SunPlace& place) {
    kit::row_label("Date", "Year, month and day.");
    const kit::Scope scope("Date");
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {kit::px(4), ImGui::GetStyle().ItemSpacing.y});
    const float width = kit::share_of_line(3);
    const auto field = [&](std::string_view name, int& value, int low, int high) {
        auto typed = static_cast<uint32_t>(value);
        if (kit::count_field(name, typed, width, fmt::format("{}. Type a number, then Enter.", name))) {
            value = std::clamp(static_cast<int>(typed), low, high);
        }
    };
    field("Year", place.year, 1900, 2100);
    ImGui::SameLine();
    field("Month", place.month, 1, 12);
    ImGui::SameLine();
    field("Day", place.day, 1, 31);
    const auto last_day = (std::chrono::year(place.year) / place.month / std::chrono::last).day();
    place.day = std::min(place.day, static_cast<int>(static_cast<unsigned>(last_day)));
}

void draw_place(SunPlace& place) {
    if (kit::slider_row("Time", place.hour, {.high = 24, .caption = clock_text(place.hour)},
                        "By the local clock. It is typed in hours, such as 14.5.")) {
        place.hour = std::round(place.hour * 60) / 60;
    }
    draw_date(place);
    if (kit::slider_row("UTC offset", place.utc_offset, {-12, 14, "%+.2f h"},
                        "Of the local clock, summer time included.")) {
        place.utc_offset = std::round(place.utc_offset * 4) / 4;
    }
    kit::slider_row("Latitude", place.latitude, {-90, 90, "%.2f°"}, "North of the equator; south is negative.");
    kit::slider_row("Longitude", place.longitude, {-180, 180, "%.2f°"}, "East of Greenwich; west is negative.");
    kit::slider_row("North", place.north, {-180, 180, "%.1f°"},
                    "Clockwise, seen from above, from the world's forward: -Z where +Y is up, +Y where +Z is.");
    const SunPosition sun = sun_position(place);
    kit::value_row("Stands",
                   fmt::format("{:.1f}° {}, bearing {:.1f}°", std::abs(sun.elevation),
                               sun.elevation < 0 ? "below" : "high", sun.azimuth),
                   "Against the horizon, and clockwise from north.");
}

}  // namespace

void draw_sun_fields(Light& light, const WindowState& state) {
    const dvec3& zenith = state.settings.lighting.zenith;
    kit::slider_row("Diameter", light.angle, {0, 20, "%.1f°"},
                    "How wide the sun looks. The real one is 0.5°, and 0 gives hard shadows.");
    static const std::vector<kit::Option> ways = {{"Direction", "Set where it stands."},
                                                  {"Place and time", "Work it out from where on Earth the scene is."}};
    if (const auto picked = kit::buttons_row("Set by", ways, light.place ? 1 : 0, "What puts the sun in its place.")) {
        light.direction = direction_of(light, zenith);
        light.place = *picked == 1 ? std::optional(light.place.value_or(SunPlace{})) : std::nullopt;
    }
    if (light.place) {
        draw_place(*light.place);
    } else {
        draw_direction(light, zenith, "the sun stands");
    }
}

}  // namespace gnomon
