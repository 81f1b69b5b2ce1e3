#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"

namespace gnomon {

void draw_ground_panel(const Ui& ui) {
    const kit::Section section("Ground", "An endless level plane, which catches the shadow of a lone model.");
    const Lighting& lighting = ui.settings.lighting;
    std::optional<Ground> ground = lighting.ground;
    if (bool shown = ground.has_value(); kit::switch_row("Plane", shown, "It starts out just under the scene."))
        ground = shown ? std::optional(ground_under(ui.bounds, lighting.zenith)) : std::nullopt;
    if (ground) {
        kit::number_row("Height", ground->height, size_of(ui.bounds), "Along the world's up.");
        kit::color_row("Colour", ground->color, "The ground's colour.");
    }
    if (ground != lighting.ground) ui.emit(Edit{.ground = std::make_optional(ground)});
}

}  // namespace gnomon
