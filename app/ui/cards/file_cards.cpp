#include <algorithm>

#include "app/ui/cards/cards.h"
#include "app/ui/kit/drawing.h"
#include "app/ui/kit/fields.h"
#include "app/ui/kit/imgui_versions.h"
#include "app/ui/kit/widgets.h"

namespace gnomon {

using kit::px;

void draw_path_prompt(const Ui& ui, PathPrompt& prompt) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float width = std::clamp(picture.x - px(56), px(240), px(460));
    ImGui::SetNextWindowContentSize({width, 0});
    if (prompt.is_new) ImGui::SetNextWindowFocus();
    const kit::Card card("open", {picture.x / 2, std::min(px(48), picture.y / 16)}, {0.5F, 0},
                         {ImGui::GetIO().DisplaySize.x, picture.y * 0.9F});
    const kit::Section section("Open", "A model, a scene file, a .cl kernel, or an .hdr or .exr picture for the sky.");
    kit::paragraph(
        "This desktop has no file dialog. Type a path, drop a file on the window, or install zenity or kdialog.",
        kit::color::dim, width);
    if (prompt.is_new && !ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    kit::text_row("Name or path", prompt.typed, "From the open scene's folder. Enter opens it.");
    if (ImGui::IsItemActive()) prompt.is_new = false;
    const bool is_entered = kit::enter_is_pressed();
    ImGui::Spacing();
    const float half = kit::item_width_for(2);
    const bool is_cancelled = kit::button("Cancel", "Keep the open scene (Esc).", half);
    ImGui::SameLine();
    if ((kit::button("Open", "What is typed above.", half, true) || is_entered) && !prompt.typed.empty())
        ui.emit(OpenFile{prompt.typed});
    if (is_cancelled) ui.workspace.prompt.reset();
}

void draw_picture_form(const Ui& ui, PictureForm& form) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float width = std::clamp(picture.x - px(56), px(240), px(460));
    ImGui::SetNextWindowContentSize({width, 0});
    const kit::Card card("save picture", {std::max(picture.x, width + px(40)) / 2, std::min(px(48), picture.y / 16)},
                         {0.5F, 0}, ImGui::GetIO().DisplaySize);
    const kit::Section section("Save picture", "It is rendered anew, with all of its samples.");
    const bool was_typing = ImGui::GetIO().WantTextInput;
    kit::text_row("File", form.path, "Its ending picks the format: .png, .jpg, .exr or .npy.");
    kit::row_label("Size", "In pixels. The picture shows as much from top to bottom at any size.");
    const double aspect = picture.y > 0 ? picture.x / picture.y : 1;
    const auto side = [](double pixels) { return static_cast<uint32_t>(std::clamp(std::round(pixels), 1.0, 65536.0)); };
    const float field = kit::item_width_for(2);
    if (kit::count_field("Width", form.size.width, field, "Pixels across.") && form.keeps_shape)
        form.size.height = side(form.size.width / aspect);
    ImGui::SameLine();
    if (kit::count_field("Height", form.size.height, field, "Pixels down.") && form.keeps_shape)
        form.size.width = side(form.size.height * aspect);
    form.size = {side(form.size.width), side(form.size.height)};
    kit::switch_row("Keep shape", form.keeps_shape, "One side follows the other, as in the window.");
    kit::switch_row("Transparent", form.is_transparent, "Leave it clear where nothing is hit, but for the shadows.");
    kit::switch_row("Legend", form.has_legend, "With a plan's north arrow and scale bar, and a sun's place and time.");
    if (ui.workspace.probe.pin)
        kit::switch_row("Rays and labels", form.has_rays,
                        "Of the pinned pixel, in a .png or .jpg file, as for a bug report.");
    ImGui::Spacing();
    const float half = kit::item_width_for(2);
    const bool is_cancelled = kit::button("Cancel", "Write nothing (Esc).", half);
    ImGui::SameLine();
    const bool is_entered = kit::enter_is_pressed() && !was_typing;
    if ((kit::button("Save", "Render it, and write the file.", half, true) || is_entered) && !form.path.empty())
        ui.emit(form);
    if (is_cancelled) ui.workspace.picture_form.reset();
}

void draw_question(const Ui& ui, const Question& question) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float width = std::clamp(picture.x - px(56), px(220), px(360));
    const kit::Card card("question", {std::max(picture.x, width + px(40)) / 2, picture.y / 2}, {0.5F, 0.5F},
                         ImGui::GetIO().DisplaySize);
    // Taking the focus closes an open list or menu, which would cover the answers or swallow the click on one.
    if (ImGui::IsWindowAppearing()) ImGui::SetWindowFocus();
    const kit::Scope scope("Question");
    kit::text(question.title, kit::color::accent, kit::Font::bold);
    kit::paragraph(question.text, kit::color::text, width);
    ImGui::Spacing();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    for (const Question::Answer& answer : question.answers) {
        if (&answer != question.answers.data()) ImGui::SameLine();
        const float button_width = (width + gap) / static_cast<float>(question.answers.size()) - gap;
        if (kit::button(answer.label, answer.help, button_width, &answer == &question.answers.back()))
            ui.emit(Answer{static_cast<size_t>(&answer - question.answers.data())});
    }
}

void draw_progress_card(const Ui& ui, const FileStatus::Loading& loading, Action cancel) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float width = std::clamp(picture.x - px(56), px(120), px(320));
    const kit::Card card("loading", {picture.x / 2, picture.y / 2}, {0.5F, 0.5F}, ImGui::GetIO().DisplaySize);
    const kit::Scope scope("Loading");
    kit::text(kit::elided(loading.file.filename().string(), width), kit::color::text, kit::Font::bold);
    ImGui::ProgressBar(static_cast<float>(loading.fraction), {width, px(6)}, "");
    kit::text(kit::elided(loading.stage, width), kit::color::dim);
    if (kit::button("Cancel", "Leave all as it was (Esc).", width)) ui.emit(cancel);
}

}  // namespace gnomon
