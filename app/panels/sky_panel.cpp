#include "app/panels/kit/fields.h"
#include "app/panels/panels.h"

namespace gnomon {

void draw_sky_panel(WindowState& state) {
    const kit::Section section("Sky", "What shines from all around, and keeps the shadows readable.");
    Environment& environment = state.settings.lighting.environment;
    static const std::vector<kit::Option> kinds = {{"Daylight", "Blue above, and paler toward the horizon."},
                                                   {"Uniform", "One colour from every side."}};
    if (const auto picked = kit::buttons_row("Kind", kinds, static_cast<size_t>(environment.kind),
                                             "It also shows where a ray hits nothing.")) {
        environment.kind = static_cast<EnvironmentKind>(*picked);
    }
    if (environment.kind == EnvironmentKind::uniform) kit::color_row("Colour", environment.color, "The sky's colour.");
    double intensity = environment.intensity;
    if (kit::amount_row("Intensity", intensity, "How bright the sky is. At 0 the shadows are black.")) {
        environment.intensity = static_cast<float>(intensity);
    }
}

}  // namespace gnomon
