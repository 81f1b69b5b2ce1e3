#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/actions.h"

namespace gnomon {
namespace {

void draw_recent(const Ui& ui) {
    const std::vector<std::filesystem::path>& files = ui.files.recent;
    if (files.empty()) return;
    std::vector<kit::Option> options;
    options.reserve(files.size());
    for (const std::filesystem::path& file : files) options.push_back({file.filename().string(), file.string()});
    if (const auto picked = kit::list_row("Recent", options, 0, "The files that were opened last."))
        ui.emit(OpenFile{files[*picked]});
}

}  // namespace

void draw_file_panel(const Ui& ui) {
    const kit::Section section("File", "Open a model, or keep this picture as a scene file or a command.");
    if (kit::button("Open…", "Pick a model or a scene file (Ctrl+O), or drop one on the window.",
                    kit::item_width_for(1))) {
        ui.emit(Action::choose_file);
    }
    draw_recent(ui);
    kit::switch_row("Auto-reload", ui.workspace.reloads, "Read the scene again when one of its files changes.");
    kit::text_row("Path", ui.workspace.scene_path, "Where the scene is saved: " + ui.workspace.scene_path);
    const float width = kit::item_width_for(2);
    if (kit::button("Save scene", "Write your edits and the camera to that file (Ctrl+S).", width)) {
        ui.emit(Action::save);
    }
    ImGui::SameLine();
    if (kit::button("Copy as command", "Copy the `gnomon render` line for this picture.", width)) {
        ui.emit(Action::copy_command);
    }
    if (kit::button("Save picture…", "Render it at any size, to a PNG, JPEG or EXR file (F12).", width))
        open_picture_form(ui);
    ImGui::SameLine();
    if (kit::button("Copy picture", "Put it on the clipboard as it is (Ctrl+C).", width)) ui.emit(Action::copy_picture);
}

}  // namespace gnomon
