#include <algorithm>

#include "app/panels/kit/drawing.h"
#include "app/panels/kit/fields.h"
#include "app/panels/panels.h"
#include "app/window/opening.h"
#include "app/window/saving.h"

namespace gnomon {

using kit::px;

void draw_file_panel(WindowState& state) {
    const kit::Section section("File", "Open a model, or keep this picture as a scene file or a command.");
    if (kit::button("Open…", "Pick a model or a scene file (Ctrl+O), or drop one on the window.",
                    kit::share_of_line(1))) {
        start_browsing(state);
    }
    kit::switch_row("Auto-reload", state.files.reloads, "Read the scene again when one of its files changes.");
    kit::text_row("Path", state.scene_path, "Where the scene is saved: " + state.scene_path);
    const float width = kit::share_of_line(2);
    if (kit::button("Save scene", "Write the camera, the lights and the edits to that file (Ctrl+S).", width)) {
        save_open_scene(state);
    }
    ImGui::SameLine();
    if (kit::button("Copy as command", "Copy the `gnomon render` line for this picture.", width)) {
        const std::string line = command_for(state);
        ImGui::SetClipboardText(line.c_str());
        state.message = "Copied: " + line;
    }
}

void draw_question(WindowState& state) {
    if (!state.question) return;
    const Question question = *state.question;
    const ImVec2 picture = kit::extent_of(state.picture);
    const float width = std::clamp(picture.x - px(56), px(220), px(360));
    const kit::Card card("question", {std::max(picture.x, width + px(40)) / 2, picture.y / 2}, {0.5F, 0.5F},
                         ImGui::GetIO().DisplaySize);
    const kit::Scope scope("Question");
    kit::text(question.title, kit::color::accent, kit::Font::bold);
    kit::paragraph(question.text, kit::color::text, width);
    ImGui::Spacing();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    for (const Question::Answer& answer : question.answers) {
        if (&answer != question.answers.data()) ImGui::SameLine();
        const float share = (width + gap) / static_cast<float>(question.answers.size()) - gap;
        if (!kit::button(answer.label, answer.help, share, &answer == &question.answers.back())) continue;
        state.question.reset();
        if (answer.action) answer.action(state);
    }
}

}  // namespace gnomon
