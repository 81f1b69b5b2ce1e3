#include <algorithm>
#include <utility>

#include "app/ui/panels/panels.h"
#include "app/ui/panels/sun/objects_row.h"
#include "app/ui/state/actions.h"
#include "engine/formats/text/text_reader.h"
#include "engine/render/device/frame_setup.h"
#include "engine/scene/calendar.h"
#include "engine/study/weather.h"
#include "engine/study/without.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// Applies the change to the sun's place and to the study. Returns empty text, or else the reason why it was refused.
std::string edit_study(const Ui& ui, const std::function<void(SunPlace&, Study&)>& change) {
    const bool is_placed = placed_sun(ui.settings) != nullptr;
    SunPlace place = place_of_sun(ui.settings);
    if (!is_placed) place.clock = Clock::of_place;
    Study study = ui.settings.study;
    std::string refusal = edit_place(place, [&](SunPlace& edited) { change(edited, study); });
    if (!refusal.empty()) return refusal;
    if (!is_placed || place != place_of_sun(ui.settings))
        ui.change([place](Settings& settings) { place_sun(settings, place); });
    ui.set(&Settings::study, study);
    return {};
}

void draw_days(const Ui& ui, const SunPlace& place) {
    const Days days = unchecked_days_of(ui.settings.study, place);
    // A study of a single day is stored as the sun's own date, so that the shaded view shows that day too.
    const auto set_days = [&](const std::string& from, const std::string& to) {
        return edit_study(ui, [&](SunPlace& edited, Study& study) {
            parse_days(from, to, edited, study);
            if (study.from != study.to) return;
            edited = on_day(edited, *study.from);
            study.from = study.to = std::nullopt;
        });
    };
    const auto read_first = [&](std::string_view text) {
        const std::string typed(text);
        return days.count() > 1 && set_days(typed, day_text(days.last)).empty() ? "" : set_days(typed, "");
    };
    kit::typed_row("From", day_text(days.first), read_first, "The first day, such as 2026-12-21 or 21 Dec.");
    kit::typed_row(
        "To", day_text(days.last),
        [&](std::string_view text) { return set_days(day_text(days.first), std::string(text)); },
        "The last day, which counts too.");
    static const std::vector<kit::Option> spans = {{"Day", "The sun's date."}, {"Year", "All of its year."}};
    const size_t current = days.count() == 1 ? 0 : days.count() == 365 || days.count() == 366 ? 1 : spans.size();
    const std::optional<size_t> picked = kit::buttons_row("Span", spans, current, "The usual ones.");
    if (picked == 0U) set_days("", "");
    if (picked == 1U) set_days("1 Jan", "31 Dec");
}

void draw_weather(const Ui& ui) {
    SunTab& tab = ui.workspace.sun;
    const auto open = [&](std::string_view text) -> std::string {
        if (!trimmed(text).empty()) {
            if (!lower_case(trimmed(text)).ends_with(".epw")) return "Its name must end in .epw.";
            ui.emit(OpenFile{trimmed(text)});
            return {};
        }
        tab.weather_file.clear();
        ui.change([](Settings& settings) { settings.study.weather.reset(); });
        return {};
    };
    const std::shared_ptr<const Weather>& weather = ui.settings.study.weather;
    kit::typed_row("Weather", weather ? weather->file.string() : "", open,
                   "An EPW file, for energy. Type its path, or drop it on the window.");
    // Opening a scene, or undo, may have brought other weather.
    if (std::exchange(tab.shown_weather, weather) != weather) {
        tab.weather_file = weather ? weather->file : "";
        tab.weather_shift = weather ? weather->given_shift : std::nullopt;
    }
    const auto shift = [&](std::string_view text) -> std::string {
        const bool is_automatic = trimmed(text).empty() || lower_case(trimmed(text)) == "auto";
        const std::optional<double> minutes = parse_number(trimmed(text));
        if (!is_automatic && !(minutes >= -1440 && minutes <= 1440))
            return "Type a number of minutes, such as -30, or auto.";
        tab.weather_shift = minutes;
        ui.emit(OpenFile{tab.weather_file});
        return {};
    };
    if (tab.weather_file.empty()) return;
    const bool is_open = weather && weather->file == tab.weather_file;
    const std::string taken = is_open ? shift_text(*weather) : "";
    const std::optional<double> given = is_open ? weather->given_shift : tab.weather_shift;
    if (is_open && taken.empty()) return;
    kit::typed_row("Its shift", given ? decimal_text(*given) : "auto", shift,
                   "Takes its rows so many minutes later, to mend a wrong clock. Auto takes what fits the sun.");
    if (is_open) kit::paragraph("The weather is " + taken + ".");
}

void draw_map(const Ui& ui) {
    const kit::Section section("Map", "On the model. Click a point of it for its sun path.");
    constexpr std::array views{View::shaded, View::sun_hours, View::sky, View::irradiation};
    static const std::vector<kit::Option> maps = {{"Off", "The shaded view."},
                                                  {"Sun", "Hours of direct sun."},
                                                  {"Sky", "The share of open sky."},
                                                  {"kWh", "Irradiation, which takes a weather file."}};
    const auto current = static_cast<size_t>(std::find(views.begin(), views.end(), ui.settings.view) - views.begin());
    if (const auto picked = kit::buttons_row("Show", maps, current, "What the colours stand for."))
        ui.set(&Settings::view, views.at(*picked));

    Study study = ui.settings.study;
    if (const auto objects =
            objects_row(ui, "Without", study.without, "Nothing", "Compare with the same study without these objects.",
                        refusal_to_leave_out(ui.scene, ui.workspace.selection.objects()))) {
        study.without = *objects;
        if (!objects->empty() && !is_study_map(ui.settings.view)) ui.set(&Settings::view, View::sun_hours);
    }
    if (const std::string refusal = refusal_to_leave_out(ui.scene, study.without); !refusal.empty())
        kit::paragraph(refusal + ".", kit::color::accent);
    static const std::vector<kit::Option> parts = {{"Before", "Without them."},
                                                   {"After", "With them."},
                                                   {"Change", "What they take. Ctrl+drag one to see it follow."}};
    constexpr std::array order{StudyMap::without, StudyMap::with, StudyMap::difference};
    const auto part = static_cast<size_t>(std::find(order.begin(), order.end(), study.map) - order.begin());
    ImGui::BeginDisabled(study.without.empty());
    if (const auto picked = kit::buttons_row("Compare", parts, part, "Which of the two the map shows."))
        study.map = order.at(*picked);
    ImGui::EndDisabled();
    ui.set(&Settings::study, study);
}

}  // namespace

void draw_study_panel(const Ui& ui) {
    const bool is_placed = placed_sun(ui.settings) != nullptr;
    {
        const kit::Section section("Study", "Where the scene stands, and over which days.");
        const SunPlace place = place_of_sun(ui.settings);
        const auto read_place = [&](std::string_view text) {
            return edit_study(ui, [&](SunPlace& edited, Study&) {
                const dvec2 both = parse_place(text);
                edited.latitude = both.x;
                edited.longitude = both.y;
            });
        };
        kit::typed_row("Place", is_placed ? place_text(place) : "", read_place,
                       "Latitude and longitude, such as 48.14, 11.58.");
        if (!is_placed) {
            draw_weather(ui);
            if (ui.settings.site && ui.settings.site->place &&
                kit::button("Use the building's place", "Its file gives " + place_text(place) + "."))
                edit_study(ui, [](SunPlace&, Study&) {});
            return kit::paragraph(
                "Type where the scene stands, such as 48.14, 11.58, or drop an EPW weather file on the window.");
        }
        if (double north = place.north; kit::slider_row("North", north, {-180, 180, "%.1f°"},
                                                        "Clockwise, seen from above, from the world's forward."))
            edit_study(ui, [&](SunPlace& edited, Study&) { edited.north = north; });
        draw_days(ui, place);
        draw_weather(ui);
    }
    draw_map(ui);
}

}  // namespace gnomon
