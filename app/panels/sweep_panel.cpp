#include <algorithm>

#include "app/panels/kit/lists.h"
#include "app/panels/panels.h"
#include "app/window/saving.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_progress(TuningState& tuning, double progress) {
    kit::Styled style;
    style.color(ImGuiCol_PlotHistogram, color::accent_half);
    ImGui::ProgressBar(static_cast<float>(progress), {kit::share_of_line(1) - px(86), ImGui::GetFrameHeight()});
    ImGui::SameLine();
    if (kit::button("Cancel", "Stop. The times so far stay, and nothing is stored.", kit::share_of_line(1))) {
        tuning.request = TuningRequest::cancel;
    }
}

void draw_starters(TuningState& tuning) {
    if (kit::button("Auto-tune", "Sweep, then use the fastest settings and store them for this device and driver.")) {
        tuning.request = TuningRequest::auto_tune;
    }
    ImGui::SameLine();
    if (kit::button("Sweep", "Time every shape for the heat map, and change nothing.")) {
        tuning.request = TuningRequest::sweep;
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!tuning.is_tuned);
    if (kit::button("Forget", "Forget what is stored for this device, and return to the defaults.")) {
        tuning.request = TuningRequest::forget;
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (kit::button("Map", "Show the heat map, with extra shapes to try and the export.", kit::share_of_line(1),
                    tuning.map_shown)) {
        tuning.map_shown = !tuning.map_shown;
    }
}

void draw_extra_shapes(TuningState& tuning) {
    std::vector<Size>& shapes = tuning.extra_shapes;
    const std::string_view help = "A sweep tries the powers of two, and the shapes that are added here.";
    kit::row_label("Also try", help);
    const kit::Scope scope("Also try");
    const float width = kit::share_of_line(4);
    kit::count_field("Width", tuning.next_extra_shape.width, width, "Pixels across.");
    ImGui::SameLine();
    kit::count_field("Height", tuning.next_extra_shape.height, width, "Pixels down.");
    ImGui::SameLine();
    if (kit::button("Add", help, width)) {
        std::erase(shapes, tuning.next_extra_shape);
        shapes.push_back(tuning.next_extra_shape);
    }
    ImGui::SameLine();
    if (kit::button("Clear", "Try only the powers of two.", width)) shapes.clear();
    std::string list;
    for (const Size shape : shapes) list += (list.empty() ? "" : ", ") + shape_text(shape);
    if (!list.empty()) kit::value_row("Next sweep", list, help);
}

void draw_export(WindowState& state) {
    kit::text_row("Export to", state.tuning.export_name, "The file's path. Its ending follows the format.", 0.5F);
    ImGui::SameLine();
    const float width = kit::share_of_line(2);
    if (kit::button("CSV", "Write every trial, one a row.", width)) export_trials(state, TrialFormat::csv);
    ImGui::SameLine();
    if (kit::button("JSON", "Write every trial, one an object.", width)) export_trials(state, TrialFormat::json);
}

}  // namespace

void draw_sweep_panel(WindowState& state) {
    const kit::Section section("Tuner", "Times each kernel of the shaded view under many settings, from this camera.");
    TuningState& tuning = state.tuning;
    ImGui::BeginDisabled(!state.status.route);
    if (tuning.progress) {
        draw_progress(tuning, *tuning.progress);
    } else {
        draw_starters(tuning);
    }
    ImGui::EndDisabled();
}

void draw_sweep_options(WindowState& state) {
    draw_extra_shapes(state.tuning);
    if (!state.tuning.results.trials.empty()) draw_export(state);
}

}  // namespace gnomon
