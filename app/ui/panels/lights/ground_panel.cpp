#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"

namespace gnomon {

void draw_ground_panel(const Ui& ui) {
    const kit::Section section("Ground", "An endless level plane, which catches shadows and throws light back.");
    const Lighting& lighting = ui.settings.lighting;
    std::optional<Ground> ground = lighting.ground;
    if (bool shown = ground.has_value(); kit::switch_row("Plane", shown, "It starts out just under the scene."))
        ground = shown ? std::optional(ground_under(ui.bounds, lighting.zenith)) : std::nullopt;
    if (ground) {
        kit::number_row("Height", ground->height, size_of(ui.bounds), "Along the world's up.");
        kit::unit_mark(ui.unit());
        kit::color_row("Colour", ground->color, "The ground's colour.");
    } else {
        bool floor = ui.settings.floor;
        kit::switch_row("Floor", floor,
                        "For show: a soft shadow on a plain background. It takes no part in the light (G).");
        ui.set(&Settings::floor, floor);
    }
    ui.set(&Lighting::ground, ground);
}

}  // namespace gnomon
