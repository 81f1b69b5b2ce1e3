#pragma once

#include "app/ui/kit/fields.h"
#include "app/ui/state/ui.h"
#include "engine/render/film/legend.h"

namespace gnomon {

/// A row that names a set of objects, or shows `none`, and lets the user replace the set with the selection. Returns
/// the new set if the user changed it. A `refusal` says why the selection cannot be taken.
inline std::optional<std::vector<uint32_t>> objects_row(const Ui& ui, std::string_view label,
                                                        const std::vector<uint32_t>& objects, std::string_view none,
                                                        std::string_view help, const std::string& refusal = {}) {
    const kit::Scope scope(label);
    kit::row_label(label, help);
    const float width = kit::item_width_for(1) - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x;
    const std::span<const uint32_t> selected = ui.workspace.selection.objects();
    const bool can_take = !selected.empty() && refusal.empty();
    const std::string shown = !objects.empty() ? objects_text(ui.scene, objects)
                              : can_take       ? fmt::format("Use {}?", objects_text(ui.scene, selected))
                                               : std::string(none);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + ImGui::GetFrameHeight()},
                                              kit::color::field, ImGui::GetStyle().FrameRounding);
    const bool is_pressed =
        kit::list_item("Take", shown, !objects.empty(), width, 0, objects.empty() ? kit::color::dim : kit::color::text);
    kit::tooltip("Ctrl+click an object, or select some on the Objects tab. Then click here.");
    if (is_pressed && !can_take)
        ui.workspace.message =
            !refusal.empty() ? refusal : "First Ctrl+click an object, or select some on the Objects tab";
    ImGui::SameLine();
    if (kit::cross_button("Clear", none)) return std::vector<uint32_t>();
    if (is_pressed && can_take) return std::vector(selected.begin(), selected.end());
    return std::nullopt;
}

}  // namespace gnomon
