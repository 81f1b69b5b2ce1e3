#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/kit/lists.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"
#include "engine/scene/measures.h"

namespace gnomon {
namespace {

/// Deeper rows would have no room for their names.
constexpr uint16_t most_indents = 8;

float indent_of(const Outline::Row& row) {
    return kit::px(12) * static_cast<float>(std::min(row.depth, most_indents));
}

void draw_group(const Ui& ui, const Outline::Row& row) {
    const ObjectGroup& group = ui.scene.geometry->groups[row.index];
    const std::string count = kit::count_text(group.object_count);
    const float width = kit::share_of_line(1);
    const float indent = indent_of(row) + kit::px(14);
    const std::string name = kit::fitted(group.name, width - indent - kit::width_of(count) - kit::px(28));
    if (kit::list_item("Group", name, false, width, indent)) ui.workspace.outline.toggle(row.index);
    kit::disclosure(ui.workspace.outline.is_open(row.index), indent_of(row));
    kit::suffix(count, kit::color::dim);
}

void draw_object(const Ui& ui, const Outline::Row& row) {
    const Object& object = ui.scene.objects[row.index];
    if (kit::list_item("Object", object.name, row.index == ui.workspace.selected, kit::share_of_line(1) - kit::px(60),
                       indent_of(row)))
        ui.workspace.selected = row.index;
    ImGui::SameLine();
    if (kit::button(object.hidden ? "Show" : "Hide", "A hidden object casts no shadow either.", kit::share_of_line(1),
                    object.hidden))
        ui.show_object(row.index, object.hidden, object.casts_shadow);
}

void draw_list(const Ui& ui) {
    const kit::Section section("Outline", "Every object. Ctrl+click in the picture selects one too.");
    kit::text_row("Find", ui.workspace.object_filter, "Lists only the objects with this in their names.");
    Outline& outline = ui.workspace.outline;
    outline.follow(ui.scene, ui.workspace.object_filter, ui.workspace.selected);
    if (outline.rows().empty()) return kit::paragraph("No object has that in its name.");
    kit::scrolling_list(outline.rows().size(), 6, outline.row_of_selected(), [&](size_t line) {
        const Outline::Row& row = outline.rows()[line];
        row.is_group ? draw_group(ui, row) : draw_object(ui, row);
    });
}

void draw_selected(const Ui& ui, uint32_t index) {
    const kit::Section section("Object",
                               "The selected one. It is scaled, and then turned about X, Y and Z, around its middle.");
    static const std::vector<kit::Option> kinds = {
        {"Move", "Its handles in the picture move it."}, {"Turn", "They turn it."}, {"Scale", "They scale it."}};
    Handles& handles = ui.workspace.handles;
    if (const auto picked =
            kit::buttons_row("Handles", kinds, static_cast<size_t>(handles), "What a drag in the picture does."))
        handles = static_cast<Handles>(*picked);

    Object object = ui.scene.objects.at(index);
    kit::vector_row("Moved by", object.offset, size_of(ui.bounds), "From where its file has it.");
    kit::vector_row("Turned by", object.rotate, 180, "In degrees, about X, then Y, then Z.");
    dvec3 scale = object.scale;
    kit::vector_row("Scaled by", scale, 2, "Along X, Y and Z, before it is turned. Below 0 it is mirrored.");
    if (!glm::any(glm::equal(scale, dvec3(0)))) object.scale = scale;
    kit::switch_row("Casts shadow", object.casts_shadow, "Whether it stops the lights.");
    const float width = kit::share_of_line(2);
    if (kit::button("Frame", "Move the camera until it fills the picture.", width))
        ui.emit(FrameBounds{bounds_in(ui.scene, Pose(ui.scene), {&index, 1})});
    ImGui::SameLine();
    if (kit::button("Put back", "To where its file has it, and as it is there.", width))
        object = {object.name, object.bounds, dvec3(0), object.hidden, object.casts_shadow};
    ui.edit_object(index, object);
}

}  // namespace

void draw_outline_panel(const Ui& ui) {
    draw_list(ui);
    if (ui.workspace.selected) draw_selected(ui, *ui.workspace.selected);
}

}  // namespace gnomon
