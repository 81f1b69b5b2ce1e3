#include "app/ui/cards/cards.h"
#include "app/ui/kit/drawing.h"

namespace gnomon {

void draw_walk_card(const Ui& ui) {
    Workspace& workspace = ui.workspace;
    const bool is_choosing = workspace.travel == Travel::choosing_floor;
    if (!is_choosing && !(workspace.offers_walk && workspace.travel == Travel::flying)) return;
    const ImVec2 picture = kit::extent_of(ui.picture);
    const kit::Card card("walk", {picture.x / 2, picture.y - kit::px(16)}, {0.5F, 1}, ImGui::GetIO().DisplaySize);
    const kit::Scope scope("Walk");
    if (is_choosing || picture.x > kit::px(460)) {
        ImGui::AlignTextToFramePadding();
        kit::text(is_choosing ? "Click a floor to stand there." : "There is more inside this model.");
        ImGui::SameLine(0, kit::px(12));
    }
    if (!is_choosing || workspace.offers_walk) {
        if (kit::button("Walk inside", "Stand on a floor within the model (N).", 0, true)) ui.emit(Action::walk_inside);
        ImGui::SameLine();
    }
    if (kit::cross_button("Close", "Keep flying (Esc).")) {
        workspace.travel = Travel::flying;
        workspace.offers_walk = false;
    }
}

}  // namespace gnomon
