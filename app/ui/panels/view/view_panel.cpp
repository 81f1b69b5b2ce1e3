#include <algorithm>

#include "app/ui/input/menu_commands.h"
#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/actions.h"
#include "app/ui/state/kernel_actions.h"

namespace gnomon {
namespace {

View draw_view_picker(std::string_view label, View view, bool with_keys, std::string_view help, const Ui& ui) {
    std::vector<kit::Option> options;
    std::vector<View> views;
    for (const ViewInfo& info : all_views()) {
        if (!is_offered(info.view, ui)) continue;
        views.push_back(info.view);
        options.push_back({std::string(info.name), std::string(info.help), with_keys ? key_of(info.view) : ""});
    }
    const auto current = static_cast<size_t>(std::find(views.begin(), views.end(), view) - views.begin());
    if (const auto picked = kit::list_row(label, options, current, help)) view = views[*picked];
    kit::paragraph(info_of(view).help);
    return view;
}

void draw_views(const Ui& ui) {
    const kit::Section section("View", "The finished picture, or one of the facts behind it.");
    const Settings& settings = ui.settings;
    ui.set(&Settings::view,
           draw_view_picker("Show", settings.view, true, "What each pixel shows. The number keys switch it.", ui));
    bool is_split = settings.compare.has_value();
    if (kit::switch_row("Compare", is_split, "Show a second view, right of a line that can be dragged (C).")) {
        ui.emit(Action::toggle_split);
    }
    if (settings.compare) {
        ui.set(&Settings::compare,
               draw_view_picker("With", *settings.compare, false, "What shows to the right of the line.", ui));
    }
    kit::switch_row("Legend", ui.workspace.legend_shown, "Say over the picture what its colours mean (L).");
    if (settings.lighting.lights.empty()) return;

    std::vector<kit::Option> lights;
    for (size_t i = 0; i < settings.lighting.lights.size(); ++i) lights.push_back({light_name(ui.settings, i)});
    if (const auto picked =
            kit::list_row("Light", lights, settings.light, "The one that the views and the inset are about.")) {
        ui.set(&Settings::light, *picked);
    }
    bool has_inset = settings.light_inset;
    kit::switch_row("Its inset", has_inset, "Show the scene as that light sees it, in a corner (I).");
    ui.set(&Settings::light_inset, has_inset);
}

void draw_samples(const Ui& ui) {
    std::vector<uint32_t> values = {0, 1, 4, 16, 64, 256, 1024};
    auto current = std::find(values.begin(), values.end(), ui.settings.samples);
    if (current == values.end()) current = values.insert(values.end(), ui.settings.samples);
    std::vector<kit::Option> options;
    options.reserve(values.size());
    for (const uint32_t count : values) options.push_back({count == 0 ? "Automatic" : kit::count_text(count)});
    if (const auto picked = kit::list_row("Samples", options, static_cast<size_t>(current - values.begin()),
                                          "How many samples smooth each pixel while the camera rests.")) {
        ui.set(&Settings::samples, values[*picked]);
    }
}

}  // namespace

void draw_view_panel(const Ui& ui) {
    draw_views(ui);

    const kit::Section section("Picture", "How light becomes a picture for the eye.");
    Look look = ui.settings.look;
    if (float stops = look.exposure + (look.auto_exposure ? ui.status.frame.adaptation : 0);
        kit::slider_row("Exposure", stops, {-16, 16, "%+.1f stops"}, "Each stop doubles the brightness."))
        set_exposure(ui, stops, false);
    if (bool is_automatic = look.auto_exposure;
        kit::switch_row("Automatic", is_automatic, "The exposure follows what is seen, until you set it."))
        toggle_auto_exposure(ui);
    static const std::vector<kit::Option> tone_maps = {
        {"Neutral", "Keeps colours true, and eases only the highlights."},
        {"Filmic", "More contrast, and highlights that fade to white."},
        {"None", "Clips whatever is brighter than white."}};
    if (const auto picked = kit::buttons_row("Tone mapping", tone_maps, static_cast<size_t>(look.tone_map),
                                             "How light that is too bright for the screen is fitted in.")) {
        look.tone_map = static_cast<ToneMap>(*picked);
    }
    ui.set(&Settings::look, look);
    draw_samples(ui);
}

}  // namespace gnomon
