#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/layout.h"

namespace gnomon {

void draw_timeline(const Ui& ui) {
    const kit::Scope scope("Timeline");
    const std::vector<AnimationClip>& clips = ui.scene.geometry->clips;
    const std::optional<Playhead>& playhead = ui.scene.playhead;
    if (kit::button(ui.workspace.is_playing ? "Pause" : "Play", "Play or pause the clip (Space).", kit::px(64),
                    ui.workspace.is_playing))
        ui.emit(Action::toggle_playing);

    std::vector<kit::Option> options{{"Default pose", "As the file has it when nothing plays."}};
    for (const AnimationClip& clip : clips)
        options.push_back({clip.name, clip.name, fmt::format("{:.2f} s", clip.seconds)});
    ImGui::SameLine();
    const float width = std::min(kit::px(180), kit::item_width_for(2));
    if (const auto picked =
            kit::list_field("Clip", options, playhead ? playhead->clip + 1 : 0, width, "The file's animations."))
        ui.emit(Seek{*picked == 0 ? std::nullopt : std::optional(Playhead{static_cast<uint32_t>(*picked - 1)})});

    Playhead moment = playhead.value_or(Playhead());
    const double length = clips.at(moment.clip).seconds;
    const kit::Range range{.high = std::max(length, 1e-3),
                           .caption = fmt::format("{:.2f} of {:.2f} s", moment.seconds, length)};
    ImGui::SameLine();
    if (kit::slider_field("Time", moment.seconds, range, kit::item_width_for(1),
                          "Drag to scrub, or Ctrl+click to type a time.")) {
        ui.workspace.is_playing = false;
        ui.emit(Seek{Playhead{moment.clip, std::clamp(moment.seconds, 0.0, length)}});
    }
}

}  // namespace gnomon
