#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"

namespace gnomon {

void draw_camera_panel(const Ui& ui) {
    const kit::Section section("Camera", "In the file's own coordinates, as on the command line.");
    static const std::vector<kit::Option> sides = {{"Top", "A plan, with north up (Num 7)."},
                                                   {"Front", "An elevation (Num 1)."},
                                                   {"Back", "An elevation (Ctrl+Num 1)."},
                                                   {"Left", "An elevation (Ctrl+Num 3)."},
                                                   {"Right", "An elevation (Num 3)."}};
    if (const auto picked = kit::button_strip(sides, sides.size())) ui.emit(LookFrom{static_cast<Side>(*picked), true});
    Camera camera = ui.settings.camera;
    if (bool is_parallel = camera.is_orthographic();
        kit::switch_row("Orthographic", is_parallel, "Parallel rays, so that lengths keep their scale (Num 5)."))
        ui.emit(Action::toggle_projection);
    if (double height = camera.orthographic; height > 0) {
        if (kit::amount_row("Height", height, "Of what the picture shows.") && height > 0) camera.orthographic = height;
        kit::unit_mark(ui.unit());
    } else {
        kit::slider_row("Field of view", camera.fov, {1, 150, "%.0f°"}, "From the picture's top to its bottom.");
    }
    const double extent = size_of(ui.bounds);
    kit::vector_row("Eye", camera.eye, extent, "Where the camera stands.");
    kit::unit_mark(ui.unit());
    kit::vector_row("Target", camera.target, extent, "What it looks at, and the pivot that it orbits.");
    kit::unit_mark(ui.unit());
    kit::vector_row("Up", camera.up, 1, "The direction that stays upright as the camera turns.");
    if (is_usable(camera)) ui.set(&Settings::camera, camera);

    if (ui.workspace.travel == Travel::walking) {
        kit::slider_row("Walking speed", ui.workspace.walk_speed, {min_walk_speed, max_walk_speed, "%.2f×", true},
                        "How fast W, A, S and D walk. 1× is 1.4 m a second.");
    } else {
        kit::slider_row("Flying speed", ui.workspace.fly_speed, {min_fly_speed, max_fly_speed, "%.2f×", true},
                        "How fast W, A, S and D fly. 1× suits the scene's size.");
    }
    const float width = kit::item_width_for(2);
    if (kit::button("Frame the scene", "Move until the whole scene shows (F).", width)) ui.emit(Action::frame_scene);
    ImGui::SameLine();
    if (kit::button("Back to start", "Return to the first camera (Home).", width)) ui.emit(Action::return_to_start);
}

}  // namespace gnomon
