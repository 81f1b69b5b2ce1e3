#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"
#include "engine/scene/transforms.h"

namespace gnomon {
namespace {

void draw_transform(const Ui& ui, uint32_t index) {
    static const std::vector<kit::Option> kinds = {
        {"Move", "Its handles in the picture move it."}, {"Turn", "They turn it."}, {"Scale", "They scale it."}};
    Handles& handles = ui.workspace.handles;
    if (const auto picked =
            kit::buttons_row("Handles", kinds, static_cast<size_t>(handles), "What a drag in the picture does."))
        handles = static_cast<Handles>(*picked);

    Object object = ui.scene.objects.at(index);
    kit::vector_row("Moved by", object.offset, size_of(ui.bounds), "From where its file has it.");
    kit::unit_mark(ui.unit());
    kit::vector_row("Turned by", object.rotate, 180, "In degrees, about X, then Y, then Z.");
    dvec3 scale = object.scale;
    kit::vector_row("Scaled by", scale, 2, "Along X, Y and Z, before it is turned. Below 0 it is mirrored.");
    if (!glm::any(glm::equal(scale, dvec3(0)))) object.scale = scale;
    ui.edit_object(index, object);
}

void draw_pivot(const Ui& ui, const Selection& selection) {
    static const std::vector<kit::Option> names = {{"Middle", "The middle of its box."},
                                                   {"Foot", "Its underside, so that a lowered wall stays standing."}};
    const std::array pivots{dvec3(0), foot_pivot(ui.settings.lighting.zenith)};
    const dvec3& own = ui.scene.objects.at(selection.objects().front()).pivot;
    const auto current = static_cast<size_t>(std::find(pivots.begin(), pivots.end(), own) - pivots.begin());
    if (const auto picked = kit::buttons_row("Pivot", names, current, "What stays put when it is scaled or turned."))
        ui.edit_objects(selection, [&](Object& object) { object.pivot = pivots.at(*picked); });
}

}  // namespace

void draw_object_panel(const Ui& ui) {
    const kit::Section section("Object",
                               "The selected one. It is scaled, and then turned about X, Y and Z, around its pivot.");
    const Selection& selection = ui.workspace.selection;
    if (selection.empty()) return kit::paragraph("Select an object above, or Ctrl+click it in the picture.");
    if (const std::optional<uint32_t> only = selection.only()) {
        draw_transform(ui, *only);
        draw_pivot(ui, selection);
    } else {
        kit::paragraph(fmt::format("{} objects are selected. Their handle in the picture moves them together.",
                                   kit::count_text(selection.objects().size())));
    }
    if (bool casts = ui.scene.objects.at(selection.objects().front()).casts_shadow;
        kit::switch_row("Casts shadow", casts, "Whether it stops the lights."))
        ui.edit_objects(selection, [&](Object& object) { object.casts_shadow = casts; });
    if (kit::button("Put back", "To where its file has it, and as it is there.", kit::item_width_for(1))) {
        ui.edit_objects(selection, [](Object& object) {
            object = {object.name, object.bounds, dvec3(0), object.hidden, object.casts_shadow};
        });
    }
}

}  // namespace gnomon
