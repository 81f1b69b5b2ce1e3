#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"

namespace gnomon {

void draw_sky_panel(const Ui& ui) {
    const kit::Section section("Sky", "What shines from all around, and keeps the shadows readable.");
    Environment environment = ui.settings.lighting.environment;
    static const std::vector<kit::Option> kinds = {
        {"Daylight", "Blue above, and paler toward the horizon."},
        {"Uniform", "One colour from every side."},
        {"Picture", "An .hdr or .exr panorama. One can also be dropped on the window."},
        {"Physical", "A clear sky that follows the sun, by the model of Preetham, Shirley and Smits."}};
    std::optional<size_t> picked_kind;
    {
        const kit::Scope scope("Kind");
        picked_kind = kit::button_strip(kinds, static_cast<size_t>(environment.kind));
    }
    if (picked_kind) {
        const auto kind = static_cast<EnvironmentKind>(*picked_kind);
        if (kind == EnvironmentKind::map && (!environment.map || environment.kind == kind)) {
            ui.emit(Action::choose_file);
        } else {
            environment.kind = kind;
        }
    }
    if (environment.shown_kind() == EnvironmentKind::map) {
        kit::value_row("File", environment.map->file.filename().string(), "Press Picture again to choose another.");
        kit::slider_row("Rotation", environment.rotation, {-180, 180, "%.0f°"}, "Clockwise, seen from above.");
    }
    if (environment.kind == EnvironmentKind::uniform) kit::color_row("Colour", environment.color, "The sky's colour.");
    if (environment.kind == EnvironmentKind::physical)
        kit::slider_row("Turbidity", environment.turbidity, {2, 10, "%.1f"}, "From very clear air to haze.");
    double intensity = environment.intensity;
    if (kit::amount_row("Intensity", intensity, "How bright the sky is. At 0 the shadows are black.")) {
        environment.intensity = static_cast<float>(intensity);
    }
    ui.set(&Lighting::environment, environment);
    Transport transport = ui.settings.transport;
    if (transport.mode == Mode::path) return;
    static const std::vector<kit::Option> shadows = {
        {"Auto", "Only the sun of a panorama casts shadows. Rooms stay readable."},
        {"On", "The whole sky is blocked like any light. It is slower, and rooms are dark."},
        {"Off", "The sky lights every surface, whatever is in the way."}};
    if (const auto picked = kit::buttons_row("Shadows", shadows, static_cast<size_t>(transport.environment_shadows),
                                             "Whether things hide the sky from each other.")) {
        transport.environment_shadows = static_cast<EnvironmentShadows>(*picked);
        ui.set(&Settings::transport, transport);
    }
}

}  // namespace gnomon
