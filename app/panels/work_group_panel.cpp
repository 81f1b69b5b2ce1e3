#include <array>

#include "app/panels/kit/fields.h"
#include "app/panels/panels.h"

namespace gnomon {
namespace {

namespace color = kit::color;

std::string shape_text(Size shape) {
    return fmt::format("{}×{}", shape.width, shape.height);
}

void draw_shape(std::optional<Size>& group, const TraceStatus& status) {
    Size shape = group.value_or(status.passes.empty() ? Size{1, 1} : status.passes.front().group);
    kit::row_label("Shape", "The pixels of one work-group, across and down. Any whole numbers will do.");
    const float width = (kit::share_of_line(1) - kit::width_of("×")) / 2 - ImGui::GetStyle().ItemSpacing.x;
    const bool wider = kit::count_field("Width", shape.width, width, "Pixels across. Type a number, then Enter.");
    ImGui::SameLine();
    kit::text("×", color::dim);
    ImGui::SameLine();
    const bool taller = kit::count_field("Height", shape.height, width, "Pixels down. Type a number, then Enter.");
    if (wider || taller) group = shape;
}

void draw_presets(std::optional<Size>& group) {
    constexpr std::array<Size, 4> presets = {{{8, 8}, {16, 16}, {32, 4}, {64, 1}}};
    const float width = kit::share_of_line(presets.size() + 1);
    if (kit::button("Auto", "Let each kernel use the device's default.", width, !group)) group.reset();
    for (const Size preset : presets) {
        ImGui::SameLine();
        const std::string help = fmt::format("{} work-items in each group.", preset.area());
        if (kit::button(shape_text(preset), help, width, group == preset)) group = preset;
    }
}

void draw_refusal(const Refusal& refusal, std::optional<Size>& group, const TraceStatus& status) {
    ImGui::Spacing();
    kit::paragraph(refusal.reason, color::error);
    const std::optional<Size> running = status.launch.every_kernel.group;
    kit::paragraph(fmt::format("The picture is still drawn with {}.", running ? shape_text(*running) : "the default"));
    if (!refusal.nearest) return;
    if (kit::button("Use " + shape_text(*refusal.nearest), "The nearest shape that fits.", kit::share_of_line(1),
                    true)) {
        group = refusal.nearest;
    }
    kit::mark("Nearest");
}

}  // namespace

void draw_work_group_panel(WindowState& state) {
    const kit::Section section("Work-group",
                               "How each kernel's pixels are grouped. It changes the speed, never the "
                               "picture.");
    std::optional<Size>& group = state.settings.launch.every_kernel.group;
    draw_shape(group, state.status);
    draw_presets(group);
    if (const Refusal* refusal = refusal_among(state.status.passes)) draw_refusal(*refusal, group, state.status);
}

}  // namespace gnomon
