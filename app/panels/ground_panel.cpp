#include "app/panels/kit/fields.h"
#include "app/panels/panels.h"
#include "app/window/camera_controls.h"

namespace gnomon {

void draw_ground_panel(WindowState& state) {
    const kit::Section section("Ground", "An endless level plane, which catches the shadow of a lone model.");
    Lighting& lighting = state.settings.lighting;
    bool shown = lighting.ground.has_value();
    if (kit::switch_row("Plane", shown, "It starts out just under the scene.")) {
        lighting.ground = shown ? std::optional(ground_under(state.bounds, lighting.zenith)) : std::nullopt;
    }
    if (!lighting.ground) return;
    kit::number_row("Height", lighting.ground->height, size_of(state.bounds), "Along the world's up.");
    kit::color_row("Colour", lighting.ground->color, "The ground's colour.");
}

}  // namespace gnomon
