#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"

namespace gnomon {

void draw_edits_panel(const Ui& ui) {
    const std::vector<uint32_t> edited(ui.masked.begin(), ui.masked.end());
    if (edited.empty()) return;

    const kit::Section section("Edits", "Objects that are hidden or cast no shadow.");
    kit::scrolling_list(edited.size(), 3, edited.size(), [&](size_t line) {
        const Object& object = ui.scene.objects[edited[line]];
        const float room = kit::item_width_for(1) - kit::px(72);
        const std::string_view edit = object.hidden ? "  is hidden" : "  casts no shadow";
        ImGui::AlignTextToFramePadding();
        kit::text(kit::elided(object.name, room - kit::width_of(edit) - kit::px(6)));
        ImGui::SameLine(0, 0);
        kit::text(edit, kit::color::dim);
        ImGui::SameLine(room);
        if (kit::button("Restore", "Show it, and let it cast its shadow.", kit::item_width_for(1))) {
            ui.show_object(edited[line], true, true);
        }
    });
    if (edited.size() > 1 && kit::button("Restore all", "Show them all, with their shadows.", kit::item_width_for(1))) {
        Selection all;
        all.set(edited);
        ui.edit_objects(all, [](Object& object) {
            object.hidden = false;
            object.casts_shadow = true;
        });
    }
}

}  // namespace gnomon
