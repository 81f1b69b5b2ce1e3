#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"

namespace gnomon {
namespace {

void draw_lens(const Ui& ui) {
    Camera camera = ui.settings.camera;
    const double to_target = glm::distance(camera.eye, camera.target);
    const kit::Range range{0, to_target / 10, "%.9f", false,
                           camera.aperture == 0 ? "pinhole" : ui.length_text(camera.aperture, 3)};
    if (kit::slider_row("Aperture", camera.aperture, range, "The lens's diameter. The wider it is, the less is sharp."))
        camera.aperture = std::max(camera.aperture, 0.0);
    if (camera.aperture > 0) {
        double focus = camera.focus > 0 ? camera.focus : to_target;
        if (kit::amount_row("Focus", focus, "How far ahead things are sharp. At 0 it follows the pivot."))
            camera.focus = focus;
        kit::unit_mark(ui.unit());
        kit::paragraph("Shift+click a surface to focus on it.");
    }
    ui.set(&Settings::camera, camera);
}

void draw_denoise(const Ui& ui) {
    Look look = ui.settings.look;
    kit::switch_row("Denoise", look.denoise, "Smooth the light on each surface, by less as samples add up.");
    ui.set(&Settings::look, look);
}

}  // namespace

void draw_transport_panel(const Ui& ui) {
    const kit::Section section("Light transport", "How much of the light's travel is traced.");
    Transport transport = ui.settings.transport;
    static const std::vector<kit::Option> modes = {
        {"Direct", "Lights and their shadows, at once."},
        {"Path", "Bounced light and reflections too. It converges while the camera rests."}};
    const auto mode = static_cast<size_t>(transport.mode);
    if (kit::buttons_row("Mode", modes, mode, "P switches it.").value_or(mode) != mode) ui.emit(Action::toggle_mode);
    if (transport.mode != Mode::path) {
        if (has_many_lamps(ui.settings.lighting)) draw_denoise(ui);
        return;
    }

    double bounces = transport.bounces;
    if (kit::slider_row("Bounces", bounces, {0, 32, "%.0f"},
                        "The surfaces that light may meet besides the one that you see.")) {
        transport.bounces = static_cast<uint32_t>(std::clamp<double>(std::round(bounces), 0, max_bounces));
    }
    draw_denoise(ui);
    kit::Range range{0, 100, "%.1f", true};
    if (transport.clamp == 0) range.caption = "off";
    if (kit::slider_row("Clamp", transport.clamp, range,
                        "Caps what bounced light adds to a sample. That ends fireflies, and loses their light."))
        transport.clamp = std::max(transport.clamp, 0.0F);
    ui.set(&Settings::transport, transport);
    if (!ui.settings.camera.is_orthographic()) draw_lens(ui);
}

}  // namespace gnomon
