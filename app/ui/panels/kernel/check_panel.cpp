#include <algorithm>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/lists.h"
#include "app/ui/panels/kernel/kernel_widgets.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/kernel_actions.h"
#include "kernels/film/summary_types.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_check_state(const Ui& ui) {
    const KernelStatus& kernels = ui.status.kernels;
    const size_t count = kernels.findings.size();
    const float button_width = px(96);
    const float right = ImGui::GetCursorPosX() + kit::item_width_for(1);
    ImGui::AlignTextToFramePadding();
    if (kernels.is_checking) {
        kit::text("Checking…", color::dim);
    } else if (count > 0) {
        kit::text(fmt::format("{} fault{} found", count, count == 1 ? "" : "s"), color::error);
    } else if (kernels.check_note) {
        kit::text("No fault found", color::good);
    } else {
        kit::text("Not checked", color::dim);
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - button_width);
    if (kit::button("Check again", "With the sliders, the camera and the pinned pixel as they are now.", button_width))
        ++ui.workspace.kernel.checks;
}

void draw_faulty_pixels(const Ui& ui) {
    const FrameReport& frame = ui.status.frame;
    for (uint32_t kind = 0; kind < FAULT_KINDS; ++kind) {
        const FaultyPixels& pixels = frame.summary.faults[kind];
        if (pixels.count == 0) continue;
        const std::string_view name = pixel_fault_names[kind];
        const std::string words =
            fmt::format("{} {} pixel{}", kit::count_text(pixels.count), name, pixels.count == 1 ? "" : "s");
        if (kit::list_item(name, words, false, kit::item_width_for(1), px(18))) probe_at(ui, frame.size, pixels.first);
        kit::bullet(kit::packed_color(
            {shared::color_of_fault(kind, 0), shared::color_of_fault(kind, 1), shared::color_of_fault(kind, 2)}));
        kit::suffix(fmt::format("Probe {}, {}", pixels.first.x, pixels.first.y), color::accent);
        kit::tooltip("The picture marks them with stripes of this colour. Click to probe the first.");
    }
}

}  // namespace

void draw_check_panel(const Ui& ui) {
    const kit::Section section("Check", "Each save is checked for bad accesses, races, endless loops and more.");
    draw_check_state(ui);
    draw_faulty_pixels(ui);
    size_t number = 0;
    for (const KernelMessage& message : ui.workspace.kernel.messages) {
        if (message.kind == KernelMessage::Kind::error) continue;
        const kit::Scope scope(std::to_string(number++));
        draw_kernel_message(message, kit::item_width_for(1), ui);
        ImGui::Spacing();
    }
    const std::optional<std::string>& note = ui.status.kernels.check_note;
    if (note && !note->empty()) kit::paragraph(*note, color::dim, 0, kit::Font::small);
}

}  // namespace gnomon
