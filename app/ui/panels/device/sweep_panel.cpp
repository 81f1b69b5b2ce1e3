#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_progress(const Ui& ui, double progress) {
    kit::Styled style;
    style.color(ImGuiCol_PlotHistogram, color::accent_half);
    ImGui::ProgressBar(static_cast<float>(progress), {kit::item_width_for(1) - px(86), ImGui::GetFrameHeight()});
    ImGui::SameLine();
    if (kit::button("Cancel", "Stop. The times so far stay, and nothing is stored.", kit::item_width_for(1))) {
        ui.emit(TuningRequest::cancel);
    }
}

void draw_starters(const Ui& ui) {
    TuningTab& tuning = ui.workspace.tuning;
    if (kit::button("Auto-tune", "Sweep, then use the fastest settings and store them for this device and driver.")) {
        ui.emit(TuningRequest::auto_tune);
    }
    ImGui::SameLine();
    if (kit::button("Sweep", "Time every shape for the heat map, and change nothing.")) {
        ui.emit(TuningRequest::sweep);
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!ui.status.is_tuned);
    if (kit::button("Forget", "Forget what is stored for this device, and return to the defaults.")) {
        ui.emit(TuningRequest::forget);
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (kit::button("Map", "Show the heat map, with extra shapes to try and the export.", kit::item_width_for(1),
                    tuning.map_shown)) {
        tuning.map_shown = !tuning.map_shown;
    }
}

}  // namespace

void draw_sweep_panel(const Ui& ui) {
    const kit::Section section("Tuner", "Times each kernel of the shaded view under many settings, from this camera.");
    ImGui::BeginDisabled(!ui.status.route);
    if (ui.status.sweep_progress) {
        draw_progress(ui, *ui.status.sweep_progress);
    } else {
        draw_starters(ui);
    }
    ImGui::EndDisabled();
}

}  // namespace gnomon
