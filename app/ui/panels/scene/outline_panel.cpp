#include <fmt/format.h>

#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/kit/lists.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

std::vector<uint32_t> objects_found(const Ui& ui) {
    const std::string wanted = lower_case(ui.workspace.object_filter);
    std::vector<uint32_t> found;
    for (uint32_t i = 0; i < ui.scene.objects.size(); ++i) {
        if (wanted.empty() || lower_case(ui.scene.objects[i].name).find(wanted) != std::string::npos)
            found.push_back(i);
    }
    return found;
}

void draw_list(const Ui& ui) {
    const kit::Section section("Outline", "Every object. Ctrl+click in the picture selects one too.");
    kit::text_row("Find", ui.workspace.object_filter, "Lists only the objects with this in their names.");
    const std::vector<uint32_t> found = objects_found(ui);
    if (found.empty()) return kit::paragraph("No object has that in its name.");
    const auto current =
        static_cast<size_t>(std::find(found.begin(), found.end(), ui.workspace.selected) - found.begin());
    kit::scrolling_list(found.size(), 6, current, [&](size_t line) {
        const Object& object = ui.scene.objects[found[line]];
        if (kit::list_item("Object", object.name, line == current, kit::share_of_line(1) - kit::px(60))) {
            ui.workspace.selected = found[line];
        }
        ImGui::SameLine();
        if (kit::button(object.hidden ? "Show" : "Hide", "A hidden object casts no shadow either.",
                        kit::share_of_line(1), object.hidden)) {
            ui.show_object(found[line], object.hidden, object.casts_shadow);
        }
    });
}

void draw_selected(const Ui& ui, uint32_t index) {
    const kit::Section section("Object", "The selected one. Its handles in the picture move it.");
    const Object& object = ui.scene.objects.at(index);
    dvec3 offset = object.offset;
    if (kit::vector_row("Moved by", offset, size_of(ui.bounds), "From where its file has it.")) {
        ui.move_object(index, offset);
    }
    bool casts_shadow = object.casts_shadow;
    if (kit::switch_row("Casts shadow", casts_shadow, "Whether it stops the lights.")) {
        ui.show_object(index, !object.hidden, casts_shadow);
    }
    const float width = kit::share_of_line(2);
    if (kit::button("Frame", "Move the camera until it fills the picture.", width))
        ui.emit(FrameBounds{bounds_of(object)});
    ImGui::SameLine();
    if (kit::button("Put back", "To where its file has it.", width)) ui.move_object(index, dvec3(0));
}

}  // namespace

void draw_outline_panel(const Ui& ui) {
    draw_list(ui);
    if (ui.workspace.selected) draw_selected(ui, *ui.workspace.selected);
}

}  // namespace gnomon
