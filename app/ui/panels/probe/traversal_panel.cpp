#include <algorithm>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/panels.h"

namespace gnomon {
namespace {

void draw_steps(const std::vector<Visit>& visits, TraversalReplay& replay, const Ui& ui) {
    if (visits.empty()) return kit::paragraph("This ray visited no box.");
    const size_t last = visits.size() - 1;
    replay.step = std::min(replay.step, last);
    const Visit& visit = visits[replay.step];
    auto number = static_cast<double>(replay.step + 1);
    const std::string caption = fmt::format("{} of {}: {}, depth {}", replay.step + 1, visits.size(),
                                            visit.is_leaf ? "leaf" : "node", visit.depth);
    if (kit::slider_row("Box", number, {1, static_cast<double>(visits.size()), "%.0f", false, caption},
                        "In the order of the visits. A leaf is violet, and the last few boxes stay faintly.")) {
        replay.step = static_cast<size_t>(std::lround(number)) - 1;
    }
    static const std::vector<kit::Option> moves = {
        {"Back", "The box before."}, {"Next", "The box after."}, {"Frame", "Move until this box fills the picture."}};
    kit::row_label({}, {});
    const std::optional<size_t> picked = kit::button_strip(moves, moves.size());
    if (picked == 0U && replay.step > 0) --replay.step;
    if (picked == 1U && replay.step < last) ++replay.step;
    if (picked == 2U) ui.emit(FrameBounds{visit.box});
}

}  // namespace

void draw_traversal_panel(const Ui& ui) {
    const kit::Section section("Tree", "Step through the boxes of the BVH that a ray visited.");
    std::optional<TraversalReplay>& replay = ui.workspace.probe.replay;
    static const std::vector<kit::Option> rays = {{"Off", "Draw no boxes."},
                                                  {"Primary", "The ray from the eye."},
                                                  {"Shadow", "The ray toward the chosen light."}};
    const size_t current = replay ? 1 + static_cast<size_t>(replay->follows_shadow_ray) : 0;
    if (const auto picked = kit::buttons_row("Boxes", rays, current, "The ray whose boxes are drawn.")) {
        replay = *picked > 0 ? std::optional(TraversalReplay{*picked == 2}) : std::nullopt;
    }
    const ProbedRay* ray = ui.probe().stepped_ray(replay, ui.settings.light);
    if (ray != nullptr && replay) draw_steps(ray->visits, *replay, ui);
}

}  // namespace gnomon
