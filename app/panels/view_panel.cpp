#include <algorithm>

#include "app/panels/kit/fields.h"
#include "app/panels/panels.h"

namespace gnomon {
namespace {

void draw_views(Settings& settings) {
    const kit::Section section("View", "The finished picture, or one of the facts behind it.");
    std::vector<kit::Option> options;
    size_t current = 0;
    for (const ViewInfo& info : all_views()) {
        if (info.view == settings.view) current = options.size();
        options.push_back({std::string(info.name), std::string(info.help)});
    }
    if (const auto picked = kit::list_row("Show", options, current, "What each pixel shows.")) {
        settings.view = all_views()[*picked].view;
    }
    kit::paragraph(info_of(settings.view).help);
}

void draw_samples(WindowState& state) {
    std::vector<uint32_t> values = {0, 1, 4, 16, 64, 256, 1024};
    auto current = std::find(values.begin(), values.end(), state.settings.samples);
    if (current == values.end()) current = values.insert(values.end(), state.settings.samples);
    std::vector<kit::Option> options;
    options.reserve(values.size());
    for (const uint32_t count : values) options.push_back({count == 0 ? "Automatic" : kit::count_text(count)});
    if (const auto picked = kit::list_row("Samples", options, static_cast<size_t>(current - values.begin()),
                                          "How many samples smooth each pixel while the camera rests.")) {
        state.settings.samples = values[*picked];
    }
}

}  // namespace

void draw_view_panel(WindowState& state) {
    draw_views(state.settings);

    const kit::Section section("Picture", "How light becomes a picture for the eye.");
    Look& look = state.settings.look;
    kit::slider_row("Exposure", look.exposure, {-16, 16, "%+.1f stops"}, "Each stop doubles the brightness.");
    static const std::vector<kit::Option> tone_maps = {
        {"Neutral", "Keeps colours true, and eases only the highlights."},
        {"Filmic", "More contrast, and highlights that fade to white."},
        {"None", "Clips whatever is brighter than white."}};
    if (const auto picked = kit::buttons_row("Tone mapping", tone_maps, static_cast<size_t>(look.tone_map),
                                             "How light that is too bright for the screen is fitted in.")) {
        look.tone_map = static_cast<ToneMap>(*picked);
    }
    draw_samples(state);
}

}  // namespace gnomon
