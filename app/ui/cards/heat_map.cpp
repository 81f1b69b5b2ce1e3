#include <algorithm>
#include <array>
#include <set>

#include "app/ui/cards/cards.h"
#include "app/ui/kit/drawing.h"
#include "app/ui/kit/lists.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;
using Ranking = SweepResults::Ranking;

/// The colours from the fastest to the slowest. Brightness falls along the ramp, so it reads in greyscale too.
constexpr std::array<vec3, 4> ramp{
    {{0.99F, 0.87F, 0.52F}, {0.93F, 0.56F, 0.27F}, {0.62F, 0.25F, 0.40F}, {0.22F, 0.17F, 0.36F}}};
/// The ramp ends at this multiple of the best time, so that its colours are spent on the shapes that come close.
constexpr double max_slowdown_shown = 3;

/// The trials of one kernel that have the same label.
struct Map {
    std::vector<const Trial*> trials;
    std::set<uint32_t> widths;
    std::set<uint32_t> heights;
    const Trial* best = nullptr;  ///< the kernel's fastest trial, under any label
};

Size shape_of(const Trial& trial) {
    return trial.choice.group.value_or(Size{});
}

double slowdown_of(const Trial& trial, const Map& map) {
    return map.best != nullptr && map.best->median_ms() > 0 ? trial.median_ms() / map.best->median_ms() : 1;
}

/// The median time, with as many decimals as fit in a cell.
std::string trial_time_text(const Trial& trial) {
    const double ms = trial.median_ms();
    return fmt::format("{:.{}f}", ms,
                       static_cast<int>(ms < 100) + static_cast<int>(ms < 10) + static_cast<int>(ms < 1));
}

std::string help_for(const Trial& trial, const Map& map) {
    const std::string shape = shape_text(shape_of(trial));
    if (!trial.refusal.empty()) return trial.refusal;
    if (trial.differs) return shape + " is rejected, as its picture differs from the default's.";
    if (trial.ms.empty()) return shape + " has not been timed.";
    return fmt::format("{}: {} ms, with a spread of {:.2g} ms over {} runs.\n{} Click to use it.", shape,
                       trial_time_text(trial), trial.spread_ms(), trial.ms.size(),
                       &trial == map.best
                           ? "It is the fastest."
                           : fmt::format("{:.0f}% slower than the best.", 100 * (slowdown_of(trial, map) - 1)));
}

bool is_running(const Trial& trial, const Ui& ui) {
    const auto& chosen = ui.status.launch.kernels;
    const auto own = chosen.find(trial.kernel);
    if (own != chosen.end() && own->second == trial.choice) return true;
    const PassReport* pass = find_named(ui.status.running, &PassReport::name, trial.kernel);
    return pass != nullptr && choice_of(*pass) == trial.choice;
}

void draw_centered(const ImVec2& low, const ImVec2& size, const std::string& words, ImU32 ink) {
    const float spare = size.x - kit::width_of(words);
    if (spare < 0) return;
    const ImVec2 place(std::round(low.x + spare / 2), std::round(low.y + (size.y - ImGui::GetFontSize()) / 2));
    ImGui::GetWindowDrawList()->AddText(place, ink, words.c_str());
}

void paint_cell(const Trial& trial, const Map& map, const ImVec2& low, const ImVec2& size) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    const ImVec2 high(low.x + size.x, low.y + size.y);
    if (!trial.usable()) {
        const bool waits = trial.refusal.empty() && !trial.differs;
        list->AddRectFilled(low, high, waits ? color::field : color::sunken, px(3));
        if (!waits) draw_centered(low, size, trial.differs ? "!" : "×", trial.differs ? color::error : color::faint);
        return;
    }
    const double fraction = std::clamp(std::log(slowdown_of(trial, map)) / std::log(max_slowdown_shown), 0.0, 1.0);
    const double place = fraction * (ramp.size() - 1);
    const size_t stop = std::min(static_cast<size_t>(place), ramp.size() - 2);
    const vec3 fill = glm::mix(ramp[stop], ramp[stop + 1], static_cast<float>(place - static_cast<double>(stop)));
    list->AddRectFilled(low, high, kit::packed_color(fill), px(3));
    draw_centered(low, size, trial_time_text(trial), fraction < 0.5 ? color::sunken : color::text);
    if (&trial == map.best) list->AddTriangleFilled(low, {low.x + px(9), low.y}, {low.x, low.y + px(9)}, color::sunken);
}

void draw_cell(const Trial& trial, const Map& map, const ImVec2& low, const ImVec2& size, const Ui& ui) {
    const std::string name = fmt::format("{}x{}", shape_of(trial).width, shape_of(trial).height);
    ImGui::SetCursorScreenPos(low);
    if (ImGui::InvisibleButton(name.c_str(), size) && trial.refusal.empty() && !trial.differs) {
        LaunchSettings launch = ui.settings.launch;
        launch.kernels[trial.kernel] = trial.choice;
        ui.set(&Settings::launch, launch);
        ui.workspace.tuning.kernel = trial.kernel;
    }
    kit::mark(name);
    paint_cell(trial, map, low, size);
    if (const bool running = is_running(trial, ui); running || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRect({low.x - px(1), low.y - px(1)},
                                            {low.x + size.x + px(1), low.y + size.y + px(1)},
                                            running ? color::rgb(0xFFFFFF) : color::dim, px(4), 0, px(2));
    }
    if (ImGui::IsItemHovered()) kit::tooltip(help_for(trial, map));
}

void draw_cells(const Map& map, float width, const Ui& ui) {
    kit::Styled style;
    style.font(kit::Font::heading);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float gutter = px(38);
    const ImVec2 pitch(std::floor((width - gutter) / static_cast<float>(map.widths.size())), px(24));
    const ImVec2 size(std::max(pitch.x - px(2), 1.0F), pitch.y - px(2));
    const auto left_of = [&](uint32_t side) {
        return corner.x + gutter +
               pitch.x * static_cast<float>(std::distance(map.widths.begin(), map.widths.find(side)));
    };
    const auto top_of = [&](uint32_t side) {
        return corner.y + pitch.y * static_cast<float>(1 + std::distance(map.heights.begin(), map.heights.find(side)));
    };
    draw_centered(corner, {gutter, size.y}, "H \\ W", color::faint);
    for (const uint32_t side : map.widths)
        draw_centered({left_of(side), corner.y}, size, std::to_string(side), color::dim);
    for (const uint32_t side : map.heights) {
        draw_centered({corner.x, top_of(side)}, {gutter, size.y}, std::to_string(side), color::dim);
    }
    for (const Trial* trial : map.trials) {
        draw_cell(*trial, map, {left_of(shape_of(*trial).width), top_of(shape_of(*trial).height)}, size, ui);
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({width, pitch.y * static_cast<float>(map.heights.size() + 1)});
}

const Ranking& choose_kernel(TuningTab& tuning, const std::vector<Ranking>& kernels) {
    std::vector<kit::Option> options;
    size_t current = 0;
    for (const Ranking& ranking : kernels) {
        if (ranking.kernel == tuning.kernel) current = options.size();
        options.push_back({ranking.kernel, "Show this kernel's times."});
    }
    if (const auto picked = kit::button_strip(options, current)) tuning.kernel = kernels[current = *picked].kernel;
    return kernels[current];
}

Map choose_map(TuningTab& tuning, const std::vector<Trial>& trials, const Ranking& ranking) {
    // Until the user picks a label, the map shows the label of the fastest trial.
    const bool is_picked = std::any_of(trials.begin(), trials.end(), [&](const Trial& trial) {
        return trial.kernel == ranking.kernel && trial.label == tuning.map_label;
    });
    const std::string label = is_picked || !ranking.best ? tuning.map_label : trials[*ranking.best].label;
    std::vector<kit::Option> labels;
    size_t current = 0;
    for (const Trial& trial : trials) {
        if (trial.kernel != ranking.kernel || find_named(labels, &kit::Option::label, trial.label) != nullptr) continue;
        if (trial.label == label) current = labels.size();
        labels.push_back({trial.label, "All maps of a kernel share one scale of colours."});
    }
    if (labels.size() > 1) {
        const auto picked = labels.size() <= 3 ? kit::button_strip(labels, current)
                                               : kit::list_row("With", labels, current, labels.front().help);
        if (picked) tuning.map_label = labels[current = *picked].label;
    }
    Map map{.best = ranking.best ? &trials[*ranking.best] : nullptr};
    for (const Trial& trial : trials) {
        if (trial.kernel != ranking.kernel || trial.label != labels[current].label) continue;
        map.trials.push_back(&trial);
        map.widths.insert(shape_of(trial).width);
        map.heights.insert(shape_of(trial).height);
    }
    return map;
}

void draw_summary(const SweepResults& results, const Ranking& ranking, float width) {
    kit::text("fastest", color::dim, kit::Font::small);
    ImGui::SameLine();
    kit::color_bar(ramp, {width / 4, px(15)});
    ImGui::SameLine();
    kit::text(fmt::format("{:g}× as slow", max_slowdown_shown), color::dim, kit::Font::small);
    ImGui::SameLine();
    kit::right_text(fmt::format("median ms at {}", shape_text(results.size)), color::dim, kit::Font::small);
    const auto line = [&](std::string_view role, const std::optional<size_t>& index) {
        if (!index || !results.trials[*index].usable()) return;
        const Trial& trial = results.trials[*index];
        kit::paragraph(fmt::format("{}: {}{}{}, {} ms.", role, shape_text(shape_of(trial)),
                                   trial.label.empty() ? "" : ", ", trial.label, trial_time_text(trial)),
                       color::text, width);
    };
    line("Best", ranking.best);
    line("Untuned", ranking.untuned);
    if (ranking.chosen != ranking.best) line("Auto-tune's choice, as none beats it beyond the noise", ranking.chosen);
}

}  // namespace

void draw_heat_map(const Ui& ui) {
    TuningTab& tuning = ui.workspace.tuning;
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float margin = px(12);
    const float width = std::clamp(picture.x - 2 * margin - px(32), px(200), px(522));
    const kit::Card card("heat map", {picture.x - margin, margin}, {1, 0}, {width + px(32), picture.y - 2 * margin});
    const kit::Scope scope("Heat map");

    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    kit::text(kit::elided("Work-groups on " + ui.device().name, width - px(64)), color::text, kit::Font::bold);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + width - ImGui::GetFrameHeight());
    if (kit::cross_button("Close", "Close the heat map. Its times are kept.")) tuning.map_shown = false;

    const SweepResults& results = *ui.status.sweep;
    if (results.kernels.empty()) {
        kit::paragraph("Nothing has been timed yet. Sweep or Auto-tune fills this map.", color::dim, width);
    } else {
        const Ranking& ranking = choose_kernel(tuning, results.kernels);
        draw_cells(choose_map(tuning, results.trials, ranking), width, ui);
        draw_summary(results, ranking, width);
    }
    ImGui::Separator();
    draw_sweep_options(ui);
}

}  // namespace gnomon
