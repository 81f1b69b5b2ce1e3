#include <algorithm>
#include <array>
#include <set>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"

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

double slowdown_of(const Trial& trial, const Map& map) {
    return map.best != nullptr && map.best->median_ms() > 0 ? trial.median_ms() / map.best->median_ms() : 1;
}

std::string help_for(const Trial& trial, const Map& map) {
    const std::string shape = shape_text(trial.shape());
    if (!trial.refusal.empty()) return trial.refusal;
    if (!trial.can_run())
        return fmt::format("{} {}. {}", shape, trial.differs() ? "is rejected for its picture" : "fails",
                           trial.why_unusable());
    std::string help = shape + " has not been timed yet.";
    if (!trial.ms.empty()) {
        help = fmt::format("{}: {:.3g} ms, {}.", shape, trial.median_ms(),
                           &trial == map.best
                               ? "the fastest"
                               : fmt::format("{:.0f}% slower than the best", 100 * (slowdown_of(trial, map) - 1)));
        help += trial.ms.size() == 1 ? " It was timed once."
                                     : fmt::format(" The middle half of its {} runs lie within {:.2g} ms.",
                                                   trial.ms.size(), trial.spread_ms());
    }
    if (trial.difference.largest > 0) help += " " + trial.difference.sentence();
    for (const Reason& reason : trial.reasons)
        help += reason.kind == ReasonKind::none ? "\n\n" + reason.sentence
                                                : fmt::format("\n\n{}: {}", title_of(reason.kind), reason.sentence);
    return fmt::format("{}\n\nClick to use {}{}{}.", help, shape, trial.label.empty() ? "" : ", ", trial.label);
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
        list->AddRectFilled(low, high, trial.can_run() ? color::field : color::sunken, px(3));
        if (!trial.refusal.empty()) {
            draw_centered(low, size, "×", color::faint);
        } else if (!trial.can_run()) {
            draw_centered(low, size, trial.differs() ? "?" : "!",
                          kit::faded(color::error, trial.is_presumed ? 0.45F : 1));
        }
        return;
    }
    const double fraction = std::clamp(std::log(slowdown_of(trial, map)) / std::log(max_slowdown_shown), 0.0, 1.0);
    const double place = fraction * (ramp.size() - 1);
    const size_t stop = std::min(static_cast<size_t>(place), ramp.size() - 2);
    const vec3 fill = glm::mix(ramp[stop], ramp[stop + 1], static_cast<float>(place - static_cast<double>(stop)));
    list->AddRectFilled(low, high, kit::packed_color(fill), px(3));
    const double percent = std::round(100 * slowdown_of(trial, map));
    draw_centered(low, size, percent < 1000 ? fmt::format("{:.0f}", percent) : fmt::format("{:.0f}×", percent / 100),
                  fraction < 0.5 ? color::sunken : color::text);
}

void draw_cell(const Trial& trial, const Map& map, const ImVec2& low, const ImVec2& size, const Ui& ui) {
    const std::string name = fmt::format("{}x{}", trial.shape().width, trial.shape().height);
    ImGui::SetCursorScreenPos(low);
    if (ImGui::InvisibleButton(name.c_str(), size) && trial.can_run()) {
        LaunchSettings launch = ui.settings.launch;
        launch.kernels[trial.kernel] = trial.choice;
        ui.set(&Settings::launch, launch);
        ui.workspace.tuning.kernel = trial.kernel;
    }
    kit::mark(name);
    paint_cell(trial, map, low, size);
    if (const bool running = is_running(trial, ui); running || ImGui::IsItemHovered()) {
        // The dark line sets the frame off from a bright cell.
        ImGui::GetWindowDrawList()->AddRect({low.x + px(1), low.y + px(1)},
                                            {low.x + size.x - px(1), low.y + size.y - px(1)}, color::sunken, px(2));
        ImGui::GetWindowDrawList()->AddRect({low.x - px(1), low.y - px(1)},
                                            {low.x + size.x + px(1), low.y + size.y + px(1)},
                                            running ? color::rgb(0xFFFFFF) : color::dim, px(4), 0, px(2));
    }
    if (ImGui::IsItemHovered() && kit::tooltip(help_for(trial, map), true))
        ui.workspace.tuning.pointed_trial = static_cast<size_t>(&trial - ui.status.sweep->trials.data());
}

void draw_cells(const Map& map, float width, const Ui& ui) {
    kit::Styled style;
    style.font(kit::Font::tiny);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float gutter = px(30);
    const ImVec2 pitch(std::floor((width - gutter) / static_cast<float>(map.widths.size())), px(18));
    const ImVec2 size(std::max(pitch.x - px(1), 1.0F), pitch.y - px(1));
    const auto left_of = [&](uint32_t side) {
        return corner.x + gutter +
               pitch.x * static_cast<float>(std::distance(map.widths.begin(), map.widths.find(side)));
    };
    const auto top_of = [&](uint32_t side) {
        return corner.y + pitch.y * static_cast<float>(1 + std::distance(map.heights.begin(), map.heights.find(side)));
    };
    draw_centered(corner, {gutter, size.y}, "H\\W", color::faint);
    for (const uint32_t side : map.widths)
        draw_centered({left_of(side), corner.y}, size, side == 1024 ? "1K" : std::to_string(side), color::dim);
    for (const uint32_t side : map.heights) {
        draw_centered({corner.x, top_of(side)}, {gutter, size.y}, std::to_string(side), color::dim);
    }
    for (const Trial* trial : map.trials) {
        draw_cell(*trial, map, {left_of(trial->shape().width), top_of(trial->shape().height)}, size, ui);
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({width, pitch.y * static_cast<float>(map.heights.size() + 1)});
}

Map choose_map(TuningTab& tuning, const std::vector<Trial>& trials, const Ranking& ranking) {
    // Until the user picks a label, the map shows the label of the fastest trial, or at first the default's.
    const bool is_picked = std::any_of(trials.begin(), trials.end(), [&](const Trial& trial) {
        return trial.kernel == ranking.kernel && trial.label == tuning.map_label;
    });
    const std::optional<size_t> leader = ranking.best ? ranking.best : ranking.untuned;
    const std::string label = is_picked || !leader ? tuning.map_label : trials[*leader].label;
    std::vector<kit::Option> labels;
    size_t current = 0;
    for (const Trial& trial : trials) {
        if (trial.kernel != ranking.kernel || find_named(labels, &kit::Option::label, trial.label) != nullptr) continue;
        if (trial.label == label) current = labels.size();
        labels.push_back({trial.label, "All maps of a kernel share one scale of colours."});
    }
    if (labels.size() > 1) {
        const auto picked = kit::list_field("With", labels, current, kit::item_width_for(1),
                                            "Each stack, walk and value of a macro has a map of its own.");
        if (picked) tuning.map_label = labels[current = *picked].label;
    }
    Map map{.best = ranking.best ? &trials[*ranking.best] : nullptr};
    for (const Trial& trial : trials) {
        if (trial.kernel != ranking.kernel || trial.label != labels[current].label) continue;
        map.trials.push_back(&trial);
        map.widths.insert(trial.shape().width);
        map.heights.insert(trial.shape().height);
    }
    return map;
}

void draw_summary(const SweepResults& results, const Ranking& ranking) {
    const std::string help = fmt::format(
        "Each cell is a work-group of W × H items, with its time at {} as a percentage of the best. Point at one for "
        "its reasons.\n\n× cannot run\n? draws another picture\n! crashes or hangs",
        shape_text(results.size));
    ImGui::BeginGroup();
    kit::text("100%", color::dim, kit::Font::small);
    ImGui::SameLine();
    kit::color_bar(ramp, {px(84), px(15)});
    ImGui::SameLine();
    kit::text(fmt::format("{:g}% of the best time", 100 * max_slowdown_shown), color::dim, kit::Font::small);
    ImGui::EndGroup();
    kit::tooltip(help);
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, px(4)});
    const auto line = [&](std::string_view role, const std::optional<size_t>& index, std::string_view meaning) {
        const Trial* trial = index && results.trials[*index].usable() ? &results.trials[*index] : nullptr;
        kit::value_row(
            role, trial != nullptr ? fmt::format("{}, {:.3g} ms", shape_text(trial->shape()), trial->median_ms()) : "–",
            trial != nullptr ? fmt::format("{}: {}.", meaning, choice_text(trial->choice)) : std::string(meaning));
    };
    line("Best", ranking.best, "The fastest in any of this kernel's maps");
    line("Default", ranking.untuned, "What the kernel gets without tuning");
    if (ranking.chosen) line("Chosen", ranking.chosen, "Auto-tune's choice, which no other beat beyond the noise");
}

}  // namespace

void draw_heat_map(const Ui& ui) {
    TuningTab& tuning = ui.workspace.tuning;
    const SweepResults& results = *ui.status.sweep;
    const Ranking* ranking = tuning.kernel.empty() && !results.kernels.empty()
                                 ? &results.kernels.front()
                                 : find_named(results.kernels, &Ranking::kernel, tuning.kernel);
    const kit::Scope scope("Heat map");
    kit::heading(
        ranking != nullptr ? "Map of " + ranking->kernel : "Map",
        "The time of each shape of work-group. To see another kernel's map, click that kernel in the table above.");
    if (ranking != nullptr) {
        draw_cells(choose_map(tuning, results.trials, *ranking), kit::item_width_for(1), ui);
        draw_summary(results, *ranking);
    } else if (!ui.status.sweep_progress) {
        kit::paragraph("Sweep or Auto-tune fills this map.");
    }
    draw_sweep_options(ui);
}

}  // namespace gnomon
