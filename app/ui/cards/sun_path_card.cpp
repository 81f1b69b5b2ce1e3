#include <algorithm>

#include "app/ui/cards/cards.h"
#include "app/ui/kit/drawing.h"
#include "app/ui/kit/system_text.h"
#include "engine/render/film/legend.h"
#include "engine/scene/calendar.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr ImU32 open_sky = color::rgb(0x22354F);
constexpr ImU32 own_surface = color::rgb(0x101114);

ImU32 packed_color(const SunPath& path, const SunPath::Sight& sight) {
    if (!sight.blocker) return sight.faces_away ? own_surface : color::accent;
    const vec3 own = color_of_object(path.blockers[*sight.blocker].object);
    return kit::faded(kit::packed_color(glm::mix(own, vec3(0.35F), 0.45F)), sight.lets_light_through ? 0.4F : 1);
}

/// The sky dome in stereographic projection, as is usual for sun-path diagrams. As on a plan, north is up and east is
/// to the right.
struct SkyChart {
    dvec2 middle;
    double radius;
    ImDrawList& list = *ImGui::GetWindowDrawList();

    dvec2 at(const SunPosition& sun) const {
        const double out = radius * std::tan(glm::radians(90 - sun.elevation) / 2);
        return middle + out * dvec2(std::sin(glm::radians(sun.azimuth)), -std::cos(glm::radians(sun.azimuth)));
    }
    dvec2 at(SunPlace place, double hour) const {
        place.hour = hour;
        return at(sun_position(place));
    }
    void arc(const SunPlace& place, const TimeInterval& interval, ImU32 ink, float width) const {
        const int steps = 1 + static_cast<int>(6 * interval.hours());
        for (int step = 0; step <= steps; ++step)
            list.PathLineTo(kit::point_of(at(place, interval.from + interval.hours() * step / steps)));
        list.PathStroke(ink, 0, width * kit::ui_scale());
    }
    void label(const dvec2& place, std::string_view words, ImU32 ink) const {
        kit::draw_text(kit::point_of(glm::round(place - dvec2(kit::width_of(words), ImGui::GetFontSize()) / 2.0)), ink,
                       words);
    }
};

void draw_skyline(const SunPath& path, const SkyChart& dome) {
    dome.list.AddCircleFilled(kit::point_of(dome.middle), static_cast<float>(dome.radius), open_sky, 90);
    // Anti-aliased edges would show as seams between the patches.
    const ImDrawListFlags flags = std::exchange(dome.list.Flags, dome.list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (const SunPath::Patch& patch : path.skyline) {
        const auto corner = [&](double elevation, double side) {
            return kit::point_of(dome.at({elevation, patch.azimuth + side * SunPath::patch_width / 2}));
        };
        dome.list.AddQuadFilled(corner(patch.low, -1), corner(patch.low, 1), corner(patch.high, 1),
                                corner(patch.high, -1), packed_color(path, patch.sight));
    }
    dome.list.Flags = flags;
    for (const double elevation : {0, 30, 60}) {
        dome.list.AddCircle(kit::point_of(dome.middle), static_cast<float>(dome.middle.y - dome.at({elevation, 0}).y),
                            kit::faded(color::text, elevation == 0 ? 0.5F : 0.15F), 90);
    }
    for (int quarter = 0; quarter < 4; ++quarter)
        dome.label(dome.middle + (dome.at({0, 90.0 * quarter}) - dome.middle) * (1 + px(9) / dome.radius),
                   std::string(1, "NESW"[quarter]), color::dim);
}

void draw_suns(const SunPath& path, const SkyChart& dome) {
    for (const unsigned month : {3U, 6U, 12U}) {
        const SunPlace season = on_day(path.place, std::chrono::year(path.place.year) / std::chrono::month(month) / 21);
        for (const TimeInterval& interval : daylight_within({0, 24}, season))
            dome.arc(season, interval, kit::faded(color::text, 0.4F), 1);
    }
    for (const auto& [interval, sight] : path.spells) {
        dome.arc(path.place, interval, sight.is_lit() ? color::accent : color::text, sight.is_lit() ? 3 : 1.2F);
        for (double hour = std::ceil(interval.from); hour < interval.to; ++hour) {
            const dvec2 place = dome.at(path.place, hour);
            kit::dot(place, 2, sight.is_lit() ? color::accent : color::text);
            if (std::fmod(hour, 2) == 0)
                dome.label(place + dvec2(0, px(path.place.latitude < 0 ? 10 : -10)), fmt::format("{}", hour),
                           color::text);
        }
    }
}

void draw_line(ImU32 ink, std::string_view left, std::string_view right, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + px(2)}, {corner.x + px(11), corner.y + px(13)}, ink,
                                              px(3));
    const float room = width - px(18) - kit::width_of(right);
    kit::draw_text({corner.x + px(18), corner.y}, color::text, kit::elided(left, room - px(8)));
    kit::draw_text({corner.x + px(18) + room, corner.y}, color::dim, right);
    ImGui::Dummy({width, ImGui::GetFontSize()});
}

void draw_blockers(const SunPath& path, float width) {
    const auto start_list = [](std::string_view title, std::string_view help) {
        kit::text(title, color::dim, kit::Font::small);
        kit::tooltip(help);
    };
    const auto draw_blocker = [&](size_t index, const std::string& amount) {
        draw_line(packed_color(path, {.blocker = index}), path.blockers[index].name, amount, width);
    };
    const auto takes_hours = [](const SunPath::Blocker& blocker) { return blocker.hours > 0; };
    if (path.hours_facing_away > 0 || std::any_of(path.blockers.begin(), path.blockers.end(), takes_hours))
        start_list("Taken by one", "The hours that come back if that object alone is removed.");
    for (size_t i = 0; i < path.blockers.size(); ++i) {
        if (takes_hours(path.blockers[i])) draw_blocker(i, fmt::format("{:.2f} h", path.blockers[i].hours));
    }
    if (path.hours_facing_away > 0)
        draw_line(own_surface, "Its own surface", fmt::format("{:.2f} h", path.hours_facing_away), width);

    if (path.shared_hours > 0) {
        start_list(
            fmt::format("Shared by several: {:.2f} h", path.shared_hours),
            "These hours come back only if several objects are removed. Each is in the way for so many of them.");
    }
    for (const size_t i : sharing_blockers(path))
        draw_blocker(i, fmt::format("{:.2f} h", path.blockers[i].shared_hours));

    // The blockers are sorted, so those that take no sun come last.
    const auto takes_no_sun = [](const SunPath::Blocker& blocker) { return blocker.hours + blocker.shared_hours == 0; };
    const auto first = static_cast<size_t>(std::find_if(path.blockers.begin(), path.blockers.end(), takes_no_sun) -
                                           path.blockers.begin());
    if (first < path.blockers.size())
        start_list("Only hiding sky", "The share of the sky that opens if that object alone is removed.");
    for (size_t i = first; i < path.blockers.size(); ++i)
        draw_blocker(i, fmt::format("{:.1f}%", 100 * path.blockers[i].sky));
}

}  // namespace

void draw_sun_path(const Ui& ui, const SunPath& path) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float margin = px(12);
    const float width = std::clamp(0.42F * picture.y, px(180), px(290));
    const kit::Card card("sun path", {picture.x - margin, margin}, {1, 0},
                         {picture.x - 2 * margin, picture.y - 2 * margin});
    kit::Styled style;
    style.font(kit::Font::small).set(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
    kit::text(fmt::format("{:.2f} h of direct sun", path.hours), color::text, kit::Font::bold);
    kit::mark("Sun path");
    kit::text(days_text(path.days), color::dim, kit::Font::small);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const SkyChart dome{dvec2(corner.x, corner.y) + width / 2.0, width / 2 - px(16)};
    ImGui::Dummy({width, width});
    kit::tooltip(
        "The sky from that point, with the zenith in the middle. Thin arcs are the solstices and the equinox.");
    draw_skyline(path, dome);
    draw_suns(path, dome);

    kit::text(kit::elided(fmt::format("{} ({})", date_text(path.place), clock_text(path.place)), width), color::dim,
              kit::Font::small);
    if (path.spells.empty()) kit::text("The sun does not rise.", color::text, kit::Font::small);
    for (const auto& [interval, sight] : path.spells)
        draw_line(sight.is_lit() ? color::accent : packed_color(path, sight), sight_text(path, sight),
                  time_text(interval.from) + " to " + time_text(interval.to), width);
    draw_blockers(path, width);
}

}  // namespace gnomon
