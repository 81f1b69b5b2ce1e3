#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"

namespace gnomon {

void draw_camera_panel(const Ui& ui) {
    const kit::Section section("Camera", "In the file's own coordinates, as on the command line.");
    const double extent = size_of(ui.bounds);
    Camera camera = ui.settings.camera;
    kit::vector_row("Eye", camera.eye, extent, "Where the camera stands.");
    kit::vector_row("Target", camera.target, extent, "What it looks at, and the pivot that it orbits.");
    kit::vector_row("Up", camera.up, 1, "The direction that stays upright as the camera turns.");
    kit::slider_row("Field of view", camera.fov, {1, 150, "%.0f°"}, "From the picture's top to its bottom.");
    if (is_usable(camera)) ui.set(&Settings::camera, camera);

    kit::slider_row("Flying speed", ui.workspace.fly_speed, {slowest_flight, fastest_flight, "%.2f×", true},
                    "How fast W, A, S and D fly. 1× suits the scene's size.");
    ImGui::Spacing();
    const float width = kit::share_of_line(2);
    if (kit::button("Frame the scene", "Move until the whole scene shows (F).", width)) ui.emit(Action::frame_scene);
    ImGui::SameLine();
    if (kit::button("Back to start", "Return to the first camera (Home).", width)) ui.emit(Action::return_to_start);
}

}  // namespace gnomon
