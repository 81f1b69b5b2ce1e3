#include <algorithm>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_progress(const Ui& ui, double progress, float width) {
    kit::Styled style;
    style.color(ImGuiCol_PlotHistogram, color::accent_half);
    ImGui::ProgressBar(static_cast<float>(progress), {width, ImGui::GetFrameHeight()});
    ImGui::SameLine();
    if (kit::button("Cancel", "Stop. The times so far stay, and nothing is stored.", width))
        ui.emit(TuningRequest::cancel);
}

void draw_starters(const Ui& ui, float width) {
    const std::string& kernel = ui.workspace.tuning.kernel;
    const std::string subject = kernel.empty() ? "every kernel" : kernel;
    if (kit::button(
            "Sweep",
            fmt::format("Time {} in every work-group that can run, and show that as a map. It changes nothing.{}",
                        subject, kernel.empty() ? " To sweep one kernel, which is quicker, click it above." : ""),
            width))
        ui.emit(TuningRequest::sweep);
    ImGui::SameLine();
    if (kit::button("Auto-tune",
                    fmt::format("Sweep {}, and store the fastest setting for this device. That takes the place of what "
                                "you have set by hand.",
                                subject),
                    width))
        ui.emit(TuningRequest::auto_tune);
}

void draw_keepers(const Ui& ui, float width) {
    const ViewStatus& status = ui.status;
    const std::string& kernel = ui.workspace.tuning.kernel;
    const bool is_refused = refusal_among(status.passes) != nullptr;
    ImGui::BeginDisabled(is_refused);
    if (kit::button("Pin baseline",
                    "Remember the kernels as they run now: their shapes, stacks, walks, macros, sliders and source. "
                    "Each later change is then timed against this.",
                    width, status.baseline.launch.has_value()))
        ui.emit(TuningRequest::pin);
    ImGui::EndDisabled();

    ImGui::SameLine();
    const bool has_choice = std::any_of(status.running.begin(), status.running.end(), [&](const PassReport& pass) {
        return (kernel.empty() || pass.name == kernel) && is_set_by_hand(pass.name, ui.settings.launch);
    });
    ImGui::BeginDisabled(is_refused || !has_choice || status.sweep_progress);
    if (kit::button("Keep",
                    fmt::format("Store what you have set by hand{} for this device, so that every scene and command "
                                "uses it. To keep it in the scene file instead, press Ctrl+S.",
                                kernel.empty() ? "" : " for " + kernel),
                    width))
        ui.emit(TuningRequest::keep);
    ImGui::EndDisabled();

    ImGui::SameLine();
    ImGui::BeginDisabled(!status.is_tuned || status.sweep_progress);
    if (kit::button("Forget", "Forget all that Keep and Auto-tune have stored for this device.", width))
        ui.emit(TuningRequest::forget);
    ImGui::EndDisabled();
}

}  // namespace

void draw_sweep_panel(const Ui& ui) {
    TuningTab& tuning = ui.workspace.tuning;
    {
        const kit::Section section("Tuner", "Times the shaded view, or your own kernel, from this camera.");
        const float width = std::floor(kit::item_width_for(3));
        ImGui::BeginDisabled(!ui.status.route);
        if (ui.status.sweep_progress) {
            draw_progress(ui, *ui.status.sweep_progress, width);
        } else {
            draw_starters(ui, width);
        }
        ImGui::SameLine();
        if (kit::button("Map", "Show or hide the heat map of the last sweep, with its options and the export.", width,
                        tuning.map_shown))
            tuning.map_shown = !tuning.map_shown;
        draw_keepers(ui, width);
        ImGui::EndDisabled();
    }
    if (ui.status.baseline.launch) draw_baseline(ui);
    if (tuning.map_shown) draw_heat_map(ui);
}

}  // namespace gnomon
