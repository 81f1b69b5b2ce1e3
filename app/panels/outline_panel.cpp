#include <fmt/format.h>

#include <algorithm>

#include "app/panels/kit/fields.h"
#include "app/panels/kit/lists.h"
#include "app/panels/kit/widgets.h"
#include "app/panels/panels.h"
#include "app/window/actions.h"
#include "app/window/camera_controls.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

std::vector<uint32_t> objects_found(const WindowState& state) {
    const std::string wanted = lower_case(state.object_filter);
    std::vector<uint32_t> found;
    for (uint32_t i = 0; i < state.scene.objects.size(); ++i) {
        if (wanted.empty() || lower_case(state.scene.objects[i].name).find(wanted) != std::string::npos)
            found.push_back(i);
    }
    return found;
}

void draw_list(WindowState& state) {
    const kit::Section section("Outline", "Every object. Ctrl+click in the picture selects one too.");
    kit::text_row("Find", state.object_filter, "Lists only the objects with this in their names.");
    const std::vector<uint32_t> found = objects_found(state);
    if (found.empty()) return kit::paragraph("No object has that in its name.");
    const auto current = static_cast<size_t>(std::find(found.begin(), found.end(), state.selected) - found.begin());
    kit::scrolling_list(found.size(), 6, current, [&](size_t line) {
        const Object& object = state.scene.objects[found[line]];
        if (kit::list_item("Object", object.name, line == current, kit::share_of_line(1) - kit::px(60))) {
            state.selected = found[line];
        }
        ImGui::SameLine();
        if (kit::button(object.hidden ? "Show" : "Hide", "A hidden object casts no shadow either.",
                        kit::share_of_line(1), object.hidden)) {
            edit_object(state, found[line], !object.hidden, object.casts_shadow);
        }
    });
}

void draw_selected(WindowState& state, uint32_t index) {
    const kit::Section section("Object", "The selected one. Its handles in the picture move it.");
    const Object& object = state.scene.objects.at(index);
    dvec3 offset = object.offset;
    if (kit::vector_row("Moved by", offset, size_of(state.bounds), "From where its file has it.")) {
        move_object(state, index, offset);
    }
    bool casts_shadow = object.casts_shadow;
    if (kit::switch_row("Casts shadow", casts_shadow, "Whether it stops the lights.")) {
        edit_object(state, index, object.hidden, casts_shadow);
    }
    const float width = kit::share_of_line(2);
    if (kit::button("Frame", "Move the camera until it fills the picture.", width))
        frame_bounds(state, bounds_of(object));
    ImGui::SameLine();
    if (kit::button("Put back", "To where its file has it.", width)) move_object(state, index, dvec3(0));
}

}  // namespace

void draw_outline_panel(WindowState& state) {
    draw_list(state);
    if (state.selected) draw_selected(state, *state.selected);
}

}  // namespace gnomon
