#include <fmt/ranges.h>

#include "app/ui/kit/system_text.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// The three lines of the baseline's box, and its tooltip.
struct BaselineWords {
    std::string verdict;
    ImU32 verdict_ink = color::text;
    std::string change;
    std::string picture;
    ImU32 picture_ink = color::dim;
    std::string help;
};

BaselineWords words_for(const RaceResult& result, bool is_racing) {
    BaselineWords words{.verdict = result.speedup ? result.verdict() : "Racing…"};
    // Until the race is over, "no difference" only means that none has been found yet.
    const bool differs = result.speedup && result.speedup->is_a_difference();
    if (is_racing && result.speedup) words.verdict = differs ? words.verdict + "…" : "Racing: no difference so far…";
    if (differs) words.verdict_ink = result.speedup->median > 1 ? color::good : color::error;
    if (is_racing && !differs) words.verdict_ink = color::dim;
    words.change =
        result.changes.empty() ? "The baseline against itself" : fmt::format("{}", fmt::join(result.changes, ". "));
    if (result.picture) words.picture = result.picture->sentence();
    if (result.picture && !result.picture->passes()) words.picture_ink = color::accent;
    words.help = fmt::format(
        "{}.\n\n{} took {:.3g} ms against the baseline's {:.3g} ms, at {}. These are the medians of {} rounds, in each "
        "of which both ran once, in random order. The true ratio lies in the brackets, with 99% confidence.",
        words.change, fmt::join(result.kernels, " + "), result.ms, result.baseline_ms, shape_text(result.size),
        result.rounds);
    return words;
}

BaselineWords words_for(const BaselineStatus& baseline, const std::vector<PassReport>& passes) {
    if (!baseline.failure.empty())
        return {"Not raced", color::error, baseline.failure, "", color::dim, baseline.failure};
    if (baseline.result) return words_for(*baseline.result, baseline.is_racing);
    BaselineWords words{"This is the baseline", color::text, "Change a setting or save a kernel,",
                        "and it is raced against this."};
    for (const PassReport& pass : passes) {
        const auto pinned = baseline.launch->kernels.find(pass.name);
        if (pinned != baseline.launch->kernels.end())
            words.help +=
                fmt::format("{}{}: {}", words.help.empty() ? "" : "\n", pass.name, choice_text(pinned->second));
    }
    return words;
}

}  // namespace

// The box has one height whatever it says, so that the controls below never move under the pointer.
void draw_baseline(const Ui& ui) {
    const kit::Scope scope("Baseline");
    const BaselineWords words = words_for(ui.status.baseline, ui.status.running);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size(kit::item_width_for(1), px(68));
    const float side = ImGui::GetFrameHeight();
    const float again_width = px(48);
    ImGui::GetWindowDrawList()->AddRectFilled(low, {low.x + size.x, low.y + size.y}, color::sunken, px(4));
    const auto line = [&](float y, const std::string& text, ImU32 ink, kit::Font font, float reserved) {
        kit::Styled style;
        style.font(font);
        kit::draw_text({low.x + px(10), low.y + px(y)}, ink, kit::elided(text, size.x - px(14) - reserved));
    };
    line(7, words.verdict, words.verdict_ink, kit::Font::bold, side);
    const std::string chosen = ui.workspace.tuning.kernel + ": ";
    line(29, words.change.substr(words.change.starts_with(chosen) ? chosen.size() : 0), color::dim, kit::Font::small,
         again_width);
    line(46, words.picture, words.picture_ink, kit::Font::small, again_width);

    ImGui::SetCursorScreenPos({low.x + size.x - side - px(2), low.y + px(2)});
    if (kit::cross_button("Unpin", "Drop the baseline, and race no more.")) ui.emit(TuningRequest::unpin);
    {
        kit::Styled style;
        style.font(kit::Font::small);
        ImGui::SetCursorScreenPos(
            {low.x + size.x - again_width - px(4), low.y + size.y - ImGui::GetFrameHeight() - px(4)});
        if (kit::button("Race",
                        "Race again, from this camera. With nothing changed, this shows how large the noise is.",
                        again_width))
            ui.emit(TuningRequest::race);
    }
    ImGui::SetCursorScreenPos(low);
    ImGui::Dummy({size.x - again_width - px(4), size.y});
    kit::mark("Verdict");
    kit::tooltip(words.help);
}

}  // namespace gnomon
