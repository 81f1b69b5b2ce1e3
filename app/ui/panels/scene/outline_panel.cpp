#include <algorithm>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/actions.h"

namespace gnomon {
namespace {

using kit::px;

/// Rows that were indented further would have no room for their names.
constexpr uint16_t max_indents = 8;

void select(const Ui& ui, size_t line) {
    Outline& outline = ui.workspace.outline;
    const ImGuiIO& io = ImGui::GetIO();
    if (!io.KeyShift) outline.anchor = line;
    const std::vector<uint32_t> objects = outline.objects_in(ui.scene, outline.anchor, line);
    io.KeyCtrl || io.KeySuper ? ui.workspace.selection.toggle(objects) : ui.workspace.selection.set(objects);
}

void draw_row(const Ui& ui, size_t line) {
    Outline& outline = ui.workspace.outline;
    const Outline::Row& row = outline.rows()[line];
    const ObjectGroup run = row.is_group ? ui.scene.geometry->groups[row.index]
                                         : ObjectGroup{ui.scene.objects[row.index].name, row.index, 1};
    const auto objects = std::span(ui.scene.objects).subspan(run.first_object, run.object_count);
    const bool is_shown = std::any_of(objects.begin(), objects.end(), [](const Object& each) { return !each.hidden; });

    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(12) * static_cast<float>(std::min(row.depth, max_indents)));
    if (row.is_group) {
        if (ImGui::InvisibleButton("open", {px(18), ImGui::GetFrameHeight()})) outline.toggle(row.index);
        kit::mark("Open");
        kit::disclosure(outline.is_open(row.index), 0);
        ImGui::SameLine(0, 0);
    }
    const float width = kit::item_width_for(1) - ImGui::GetFrameHeight() - px(2);
    const std::string count = row.is_group ? kit::count_text(run.object_count) : "";
    const std::string name = kit::elided(run.name, width - kit::width_of(count) - px(24));
    if (kit::list_item(row.is_group ? "Group" : "Object", name,
                       ui.workspace.selection.has(run.first_object, run.object_count), width, row.is_group ? -px(4) : 0,
                       is_shown ? kit::color::text : kit::color::faint))
        select(ui, line);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ui.emit(Action::frame_selection);
    if (name != run.name) kit::tooltip(run.name);
    kit::suffix(count, kit::color::dim);
    ImGui::SameLine();
    if (!kit::eye_button(is_shown ? "Hide" : "Show", is_shown, "A hidden object casts no shadow either (H).")) return;
    Selection own;
    own.set(outline.objects_in(ui.scene, line, line));
    ui.edit_objects(own, [&](Object& object) { object.hidden = is_shown; });
}

void draw_list(const Ui& ui, float room_under) {
    const kit::Section section(
        "Outline",
        "Every object, grouped as the file has them. Ctrl+click adds one, and Shift+click a run. "
        "Ctrl+click in the picture selects too.");
    kit::text_row("Find", ui.workspace.object_filter,
                  "Lists only the objects with this in their names. * and ? make it a pattern.");
    Outline& outline = ui.workspace.outline;
    outline.follow(ui.scene, ui.workspace.object_filter, ui.workspace.selection.only());
    const float height = std::max(ImGui::GetContentRegionAvail().y - room_under, kit::height_of_lines(2));
    if (outline.rows().empty()) {
        const kit::Pane pane("nothing", height);
        return kit::paragraph("No object has that in its name.");
    }
    kit::fixed_list(outline.rows().size(), height, outline.row_of_selected(), [&](size_t line) { draw_row(ui, line); });
}

/// The footer stays at the bottom, under the properties pane that it opens.
void draw_footer(const Ui& ui) {
    const kit::Scope scope("Selection");
    const float width = kit::item_width_for(4) - px(6);
    ImGui::BeginDisabled(ui.workspace.selection.empty());
    if (kit::button("Frame", "Move the camera until the selection fills the picture (F).", width))
        ui.emit(Action::frame_selection);
    ImGui::SameLine();
    if (kit::button("Hide", "Hide the selection, or show it again (H).", width)) hide_selection(ui);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (kit::button("Show all", "Show all that is hidden (Alt+H).", width + px(6))) show_all(ui);
    ImGui::SameLine();
    bool& is_open = ui.workspace.properties_shown;
    if (kit::button("Properties", "The selection's place, turn, scale and materials.", kit::item_width_for(1), is_open))
        is_open = !is_open;
}

}  // namespace

void draw_outline_panel(const Ui& ui) {
    const float spacing = ImGui::GetStyle().ItemSpacing.y;
    const float footer = ImGui::GetFrameHeight() + spacing + px(4);
    const bool has_properties = ui.workspace.properties_shown;
    const float properties = has_properties ? std::floor(0.55F * ImGui::GetContentRegionAvail().y) : 0;
    draw_list(ui, footer + (has_properties ? properties + spacing : 0));
    if (has_properties) {
        const kit::Pane pane("properties", std::max(properties, 1.0F));
        draw_object_panel(ui);
        draw_material_panel(ui);
        draw_edits_panel(ui);
    }
    draw_footer(ui);
}

}  // namespace gnomon
