#include "app/panels/kit/lists.h"
#include "app/panels/panels.h"
#include "app/window/actions.h"

namespace gnomon {

void draw_edits_panel(WindowState& state) {
    std::vector<uint32_t> edited;
    for (uint32_t i = 0; i < state.scene.objects.size(); ++i) {
        if (state.scene.objects[i].hidden || !state.scene.objects[i].casts_shadow) edited.push_back(i);
    }
    if (edited.empty()) return;

    const kit::Section section("Edits", "Objects that are hidden or cast no shadow.");
    kit::scrolling_list(edited.size(), 3, edited.size(), [&](size_t line) {
        const Object& object = state.scene.objects[edited[line]];
        const float room = kit::share_of_line(1) - kit::px(72);
        const std::string_view edit = object.hidden ? "  is hidden" : "  casts no shadow";
        ImGui::AlignTextToFramePadding();
        kit::text(kit::fitted(object.name, room - kit::width_of(edit) - kit::px(6)));
        ImGui::SameLine(0, 0);
        kit::text(edit, kit::color::dim);
        ImGui::SameLine(room);
        if (kit::button("Restore", "Show it, and let it cast its shadow.", kit::share_of_line(1))) {
            edit_object(state, edited[line], false, true);
        }
    });
    if (edited.size() > 1 && kit::button("Restore all", "Show them all, with their shadows.", kit::share_of_line(1))) {
        for (const uint32_t object : edited) edit_object(state, object, false, true);
    }
}

}  // namespace gnomon
