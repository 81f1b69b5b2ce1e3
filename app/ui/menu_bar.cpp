#include <algorithm>

#include "app/ui/input/menu_commands.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/layout.h"

namespace gnomon {
namespace {

using Commands = std::span<const MenuCommand>;
using kit::px;

/// Removes and returns the leading commands that have the same value in `field`.
Commands take_run(Commands& commands, std::string_view MenuCommand::*field) {
    const auto end = std::find_if(commands.begin(), commands.end(),
                                  [&](const MenuCommand& each) { return each.*field != commands.front().*field; });
    const Commands run(commands.begin(), end);
    commands = {end, commands.end()};
    return run;
}

/// Returns whether the menu is open.
template <class Draw>
bool draw_menu(std::string_view name, const Ui& ui, const Draw& draw_items) {
    const bool is_open = ImGui::BeginMenu(std::string(name).c_str());
    if (is_open) {
        if (ui.workspace.menu_closes) ImGui::CloseCurrentPopup();
        const kit::Scope scope(name);
        draw_items();
    }
    if (is_open) ImGui::EndMenu();
    kit::mark(name);
    return is_open;
}

void draw_items(Commands commands, const Ui& ui) {
    for (const MenuCommand& command : commands) {
        if (command.starts_group && command.submenu.empty()) ImGui::Separator();
        const bool is_picked =
            ImGui::MenuItem(command.title.c_str(), command.shortcut.c_str(), command.is_on && command.is_on(ui),
                            !command.is_enabled || command.is_enabled(ui));
        kit::mark(command.title);
        kit::tooltip(command.help);
        if (!is_picked) continue;
        // The menu counts as closed from here on, so that Esc's command closes what lies behind it.
        ui.workspace.menu_is_open = false;
        command.run(ui);
    }
}

void draw_contents(Commands commands, const Ui& ui) {
    while (!commands.empty()) {
        const Commands run = take_run(commands, &MenuCommand::submenu);
        if (run.front().submenu.empty()) {
            draw_items(run, ui);
            continue;
        }
        if (run.front().starts_group) ImGui::Separator();
        draw_menu(run.front().submenu, ui, [&] { draw_items(run, ui); });
    }
}

/// Draws the logo: a sundial's blade and its shadow.
void draw_emblem() {
    const ImVec2 corner = ImGui::GetWindowPos();
    const auto at = [&](float x, float y) { return ImVec2(corner.x + px(17 + x), corner.y + px(6 + y)); };
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddTriangleFilled(at(0, 16), at(12, 16), at(23, 21), kit::color::faint);
    list->AddTriangleFilled(at(0, 16), at(12, 0), at(12, 16), kit::color::accent);
}

}  // namespace

void draw_menu_bar(const Ui& ui) {
    if (!ImGui::BeginMenuBar()) return;
    bool is_open = false;
    {
        const kit::Scope scope("Menu");
        draw_emblem();
        kit::Styled style;
        style.set(ImGuiStyleVar_ItemSpacing, {px(18), px(9)})
            .set(ImGuiStyleVar_WindowPadding, {px(14), px(10)})
            .color(ImGuiCol_TextDisabled, kit::color::dim);
        ImGui::SetCursorPosX(px(62));
        for (Commands rest = all_menu_commands(); !rest.empty();) {
            const Commands run = take_run(rest, &MenuCommand::menu);
            is_open = draw_menu(run.front().menu, ui, [&] { draw_contents(run, ui); }) || is_open;
        }
    }
    ImGui::EndMenuBar();
    ui.workspace.menu_is_open = is_open;
    ui.workspace.menu_closes = false;
}

}  // namespace gnomon
