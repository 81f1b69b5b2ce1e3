#include <algorithm>

#include "app/panels/kit/drawing.h"
#include "app/panels/kit/fields.h"
#include "app/panels/kit/imgui_versions.h"
#include "app/panels/kit/lists.h"
#include "app/panels/kit/widgets.h"
#include "app/panels/panels.h"
#include "app/window/opening.h"

namespace gnomon {
namespace {

using kit::px;
namespace fs = std::filesystem;

std::optional<fs::path> draw_folder(Browser& browser) {
    const kit::Section section(
        "Open",
        "A model, a scene file, or an .hdr or .exr picture for the sky. Dropping one on the window opens it too.");
    std::optional<fs::path> picked;
    if (kit::button("Up", "To the folder above.")) picked = browser.folder.parent_path();
    ImGui::SameLine();
    kit::text(kit::fitted(browser.folder.string(), kit::share_of_line(1)), kit::color::dim);
    kit::tooltip(browser.folder.string());
    kit::scrolling_list(browser.entries.size(), 8, browser.entries.size(), [&](size_t line) {
        const Browser::Entry& entry = browser.entries[line];
        const std::string name = entry.path.filename().string() + (entry.is_folder ? "/" : "");
        if (kit::list_item("Entry", name, false, kit::share_of_line(1))) picked = entry.path;
    });
    if (browser.entries.empty())
        kit::paragraph(browser.problem.empty() ? "No models or folders here." : browser.problem);
    if (std::exchange(browser.is_new, false)) ImGui::SetKeyboardFocusHere();
    kit::text_row("Name or path", browser.typed, "Of a file or a folder. Enter opens it.");
    if (ImGui::IsItemDeactivated() && kit::enter_is_pressed() && !browser.typed.empty()) picked = browser.typed;
    return picked;
}

std::optional<fs::path> draw_recent(const std::vector<fs::path>& files) {
    if (files.empty()) return {};
    const kit::Section section("Recent", "The files that were opened last.");
    std::optional<fs::path> picked;
    kit::scrolling_list(files.size(), 4, files.size(), [&](size_t line) {
        if (kit::list_item("File", files[line].filename().string(), false, kit::share_of_line(1))) picked = files[line];
        kit::tooltip(files[line].string());
    });
    return picked;
}

}  // namespace

void draw_open_dialog(WindowState& state) {
    if (!state.files.browser) return;
    const ImVec2 picture = kit::extent_of(state.picture);
    ImGui::SetNextWindowContentSize({std::clamp(picture.x - px(56), px(240), px(460)), 0});
    const kit::Card card("open", {picture.x / 2, std::min(px(48), picture.y / 16)}, {0.5F, 0},
                         {ImGui::GetIO().DisplaySize.x, picture.y * 0.9F});
    std::optional<fs::path> picked = draw_folder(*state.files.browser);
    if (const std::optional<fs::path> recent = draw_recent(state.files.recent)) picked = recent;
    ImGui::Spacing();
    const kit::Scope scope("Open");
    const float width = kit::share_of_line(2);
    const bool closed = kit::button("Cancel", "Keep the open scene (Esc).", width);
    ImGui::SameLine();
    if (kit::button("Open", "What is typed above.", width, true)) picked = state.files.browser->typed;
    if (closed) {
        state.files.browser.reset();
    } else if (picked) {
        browse_to(state, *picked);
    }
}

void draw_loading_card(WindowState& state) {
    if (!state.files.loading) return;
    const FileState::Loading& loading = *state.files.loading;
    const ImVec2 picture = kit::extent_of(state.picture);
    const float width = std::clamp(picture.x - px(56), px(120), px(320));
    const kit::Card card("loading", {picture.x / 2, picture.y / 2}, {0.5F, 0.5F}, ImGui::GetIO().DisplaySize);
    const kit::Scope scope("Loading");
    kit::text(kit::fitted(loading.file.filename().string(), width), kit::color::text, kit::Font::bold);
    ImGui::ProgressBar(static_cast<float>(loading.fraction), {width, px(6)}, "");
    kit::text(kit::fitted(loading.stage, width), kit::color::dim);
    if (kit::button("Cancel", "Keep the open scene (Esc).", width)) state.files.cancel = true;
}

}  // namespace gnomon
