#include <algorithm>

#include "app/ui/kit/widgets.h"
#include "app/ui/layout.h"
#include "app/ui/state/kernel_actions.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// An item takes at least `width`, so that a changing figure does not shift the items after it. An item that does not
/// fit is left out.
void item(std::string_view words, std::string_view help, float width = 0, ImU32 ink = color::dim) {
    const float start = ImGui::GetCursorPosX();
    if (kit::width_of(words) > ImGui::GetContentRegionAvail().x - px(64)) return;
    kit::text(words, ink, kit::Font::small);
    kit::tooltip(help);
    ImGui::SameLine(0, px(20));
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + px(width)));
}

void draw_kernel_alert(const Ui& ui) {
    const std::optional<KernelAlert> alert = kernel_alert(ui);
    if (!alert) return;
    kit::text(alert->words, alert->is_grave ? color::error : color::accent, kit::Font::small);
    kit::mark("Status/Kernel");
    if (ImGui::IsItemClicked()) open_kernel_tab(ui);
    kit::tooltip("Click for the Kernel tab.");
    ImGui::SameLine(0, px(20));
}

void draw_frame_items(const Ui& ui) {
    const FrameReport& frame = ui.status.frame;
    if (frame.size.area() == 0) return;
    item(kit::ms_text(frame.frame_ms), "The last frame, from its first launch until OpenGL held the picture.", 72,
         color::text);
    item(fmt::format("{} × {}", frame.size.width, frame.size.height),
         "The pixels that were traced. A slow device traces fewer while the camera moves.", 96,
         frame.size == ui.picture ? color::dim : color::accent);
    item(frame.samples < frame.target_samples
             ? fmt::format("{} of {} samples", frame.samples, frame.target_samples)
             : fmt::format("{} sample{}", frame.samples, frame.samples == 1 ? "" : "s"),
         "Samples build up while the camera rests. Then the device idles.", 130);
}

}  // namespace

void draw_status_bar(const Ui& ui) {
    kit::Styled style;
    style.font(kit::Font::small);
    const ViewStatus& status = ui.status;
    const std::string& device = ui.device().name;
    draw_kernel_alert(ui);
    item(kit::elided(device, std::min(px(320), ImGui::GetWindowWidth() / 4)), "Tracing on " + device);
    if (status.route) {
        item(fmt::format("{} route", name_of(*status.route)), "How frames reach the screen. See the Device tab.");
    } else if (ui.waits_for.empty()) {
        item("not running", "No device is tracing. See the Device tab.");
    }
    draw_frame_items(ui);
    if (const Refusal* refusal = refusal_among(status.passes)) {
        item("Work-group refused", refusal->reason, 0, color::error);
    }
    if (ui.workspace.travel == Travel::walking)
        item("Walking", "Walls stop you, and a building's doors do not. V flies again.", 0, color::text);
    if (ui.settings.fixed_bias) item("Fixed bias", "Shadows are wrong on purpose. See the View tab.", 0, color::accent);
    if (const std::optional<double>& progress = ui.workspace.audit.progress)
        item(fmt::format("Audit {:.0f}%", 100 * *progress), "See the Audit tab.", 0, color::accent);
    if (ui.status.sweep_progress) {
        item(fmt::format("Sweep {:.0f}%", 100 * *ui.status.sweep_progress), "See the Tuning tab.", 0, color::accent);
    }
    if (!ui.waits_for.empty() && status.frame.size.area() > 0 && !status.sweep_progress) {
        item(kit::elided(ui.waits_for, ImGui::GetContentRegionAvail().x - px(96)), ui.waits_for, 0, color::accent);
    } else if (!ui.workspace.message.empty()) {
        item(kit::elided(ui.workspace.message, ImGui::GetContentRegionAvail().x - px(96)), ui.workspace.message, 0,
             color::accent);
    }

    kit::right_text("F1  Keys", color::dim, kit::Font::small);
    kit::mark("Status/Keys");
    if (ImGui::IsItemClicked()) ui.workspace.guide_shown = !ui.workspace.guide_shown;
    kit::tooltip("Show what the mouse does, and the keys that fly.");
}

}  // namespace gnomon
