#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/actions.h"

namespace gnomon {

void draw_cameras_panel(const Ui& ui) {
    const kit::Section section("Named cameras", "They are saved with the scene, and `--camera NAME` renders one.");
    if (kit::button("Keep this camera", "Add it to the list, with its projection and section (K).",
                    kit::item_width_for(1)))
        keep_camera(ui);
    std::vector<NamedCamera> cameras = ui.settings.cameras;
    size_t& chosen = ui.workspace.selected_camera;
    std::optional<size_t> removed;
    if (cameras.empty()) return;
    kit::fixed_list(cameras.size(), kit::height_of_lines(3.5F), chosen, [&](size_t i) {
        const float width = kit::item_width_for(1) - ImGui::GetFrameHeight() - kit::px(2);
        if (kit::list_item("Go", cameras[i].name, i == chosen, width)) {
            chosen = i;
            ui.emit(GlideTo{cameras[i].camera});
        }
        kit::tooltip("Look through this camera.");
        ImGui::SameLine();
        if (kit::cross_button("Remove", "Remove this camera.")) removed = i;
    });
    if (chosen < cameras.size()) {
        // Each camera gets its own ImGui IDs, so that text typed for one camera cannot land in the next.
        ImGui::PushID(static_cast<int>(chosen));
        kit::text_row("Name", cameras[chosen].name, "What the list and `--camera` call it.", 0.65F);
        ImGui::PopID();
        ImGui::SameLine();
        if (kit::button("Update", "Move it to where the camera is now.", kit::item_width_for(1)))
            cameras[chosen].camera = ui.settings.camera;
    }
    if (removed) cameras.erase(cameras.begin() + static_cast<std::ptrdiff_t>(*removed));
    ui.set(&Settings::cameras, cameras);
}

}  // namespace gnomon
