#include "app/viewer/light_chooser.h"

#include "app/viewport/light_choice.h"

namespace gnomon {

void LightChooser::follow(ViewerState& state) {
    const Settings& settings = state.editor.settings();
    const auto select = [&](size_t light) {
        // These views show the selected light, so the user has chosen it already.
        const bool is_shown = settings.view != View::shaded || settings.compare || settings.light_inset;
        if (!is_shown && light != settings.light && light < settings.lighting.lights.size())
            state.editor.change([light](Settings& changed) { changed.light = light; });
        current_.light = settings.light;
    };
    if (const std::optional<Pin>& pin = state.workspace.probe.pin; pin != current_.pin) {
        const bool goes_back = pin && current_.pin && pin == previous_.pin;
        previous_ = std::exchange(current_, goes_back ? previous_ : Choice{pin, settings.light});
        select(current_.light);
    }
    if (std::exchange(current_.light, settings.light) != settings.light) current_.is_made = true;
    const ProbeResult& probe = *state.status.probe;
    if (current_.is_made || !probe.found || probe.pin != current_.pin) return;
    current_.is_made = true;
    if (const auto& finding = probe.pin.finding; finding && finding->light) return select(*finding->light);
    if (const std::optional<size_t> light = light_that_matters(*probe.found)) select(*light);
}

}  // namespace gnomon
