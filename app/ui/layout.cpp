#include <algorithm>

#include "app/ui/cards/cards.h"
#include "app/ui/input/mouse.h"
#include "app/ui/kit/drawing.h"
#include "app/ui/layout.h"
#include "app/ui/overlays/overlays.h"
#include "app/ui/panels/panels.h"
#include "app/ui/profile/profile_views.h"
#include "engine/render/settings.h"

namespace gnomon {
namespace {

using kit::px;

uint32_t timeline_height(const Workspace& workspace) {
    return workspace.has_timeline ? static_cast<uint32_t>(px(40)) : 0;
}

uint32_t group_timeline_height(const Workspace& workspace) {
    return workspace.profile.timeline_shown ? static_cast<uint32_t>(px(220)) : 0;
}

/// The room that the sidebar, the timelines and the two bars take.
Size chrome(const Workspace& workspace) {
    return {workspace.sidebar_shown ? static_cast<uint32_t>(px(392)) : 0,
            static_cast<uint32_t>(kit::menu_bar_height() + px(26)) + timeline_height(workspace) +
                group_timeline_height(workspace)};
}

/// Says what the first picture is waiting for, in its place. Later waits show in the status bar.
void draw_banner(const Ui& ui) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    const kit::Card card("banner", {picture.x / 2, picture.y / 2}, {0.5F, 0.5F}, ImGui::GetIO().DisplaySize);
    kit::text(kit::elided(ui.waits_for, picture.x - px(48)));
}

void draw_menus(const Ui& ui, float width) {
    const float bar = kit::menu_bar_height();
    kit::Styled style;
    style.set(ImGuiStyleVar_FramePadding, {0, (bar - ImGui::GetFontSize()) / 2})
        .color(ImGuiCol_MenuBarBg, kit::color::sunken);
    const kit::Area area("menus", {0, 0}, {width, bar}, {0, 0}, ImGuiWindowFlags_MenuBar);
    draw_menu_bar(ui);
}

/// What lies over the picture goes by the camera that it shows, which during a glide is not the document's.
void draw_picture_area(const Ui& ui, Mouse& mouse) {
    const kit::Area area("picture", {0, kit::menu_bar_height()}, kit::extent_of(ui.picture), {0, 0},
                         ImGuiWindowFlags_NoBackground);
    const kit::LocalOrigin origin;
    std::optional<Settings> gliding;
    if (ui.shown_camera != ui.settings.camera) gliding.emplace(ui.settings).camera = ui.shown_camera;
    const Ui shown = ui.with(gliding ? *gliding : ui.settings);
    const bool is_used = ImGui::GetIO().MouseWheel != 0 || ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
                         ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                         ImGui::IsMouseClicked(ImGuiMouseButton_Middle);
    if (is_used && ImGui::IsWindowHovered()) ui.emit(Action::stop_glide);
    // The gizmos are submitted first, so that they get the mouse before the picture does.
    draw_overlays(shown);
    mouse.follow(shown);
}

void draw_cards(const Ui& ui) {
    Workspace& workspace = ui.workspace;
    if (ui.files.question) return draw_question(ui, *ui.files.question);
    if (workspace.prompt) return draw_path_prompt(ui, *workspace.prompt);
    if (workspace.picture_form) return draw_picture_form(ui, *workspace.picture_form);
    if (workspace.guide_shown) return draw_key_guide(ui);
    if (ui.picture.area() == 0) return;
    if (workspace.legend_shown) draw_legends(ui);
    if (workspace.tab == "Sun" && ui.probe().sun_path) draw_sun_path(ui, *ui.probe().sun_path);
    if (shows(ui.settings, View::watch) && ui.status.kernels.running) draw_watch_card(ui);
    draw_walk_card(ui);
    draw_notices(ui);
    if (ui.files.saving) return draw_progress_card(ui, *ui.files.saving, Action::cancel_saving);
    if (ui.files.loading) return draw_progress_card(ui, *ui.files.loading, Action::cancel_loading);
    if (ui.status.frame.size.area() == 0 && !ui.waits_for.empty()) draw_banner(ui);
}

}  // namespace

Size window_around(Size picture, const Workspace& workspace) {
    return {picture.width + chrome(workspace).width, picture.height + chrome(workspace).height};
}

Size picture_within(Size window, const Workspace& workspace) {
    return {window.width - std::min(window.width, chrome(workspace).width),
            window.height - std::min(window.height, chrome(workspace).height)};
}

void draw_interface(const Ui& ui, Mouse& mouse) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float top = kit::menu_bar_height();
    if (ui.picture.area() > 0) draw_picture_area(ui, mouse);
    const float below = top + picture.y;
    const float middle = below + static_cast<float>(group_timeline_height(ui.workspace));
    const float bottom = middle + static_cast<float>(timeline_height(ui.workspace));
    if (ui.workspace.profile.timeline_shown && picture.x > px(200)) {
        const kit::Area area("groups", {0, below}, {picture.x, middle - below}, {px(12), px(6)});
        draw_group_timeline(ui);
    }
    if (ui.workspace.has_timeline && picture.x > px(200)) {
        const kit::Area area("timeline", {0, middle}, {picture.x, bottom - middle}, {px(12), px(7)});
        draw_timeline(ui);
    }
    if (ui.workspace.sidebar_shown && picture.y > 0) {
        const kit::Area area("sidebar", {picture.x, top}, {window.x - picture.x, bottom - top}, {0, 0});
        draw_sidebar(ui);
    }
    draw_menus(ui, window.x);
    {
        kit::Styled style;
        style.color(ImGuiCol_WindowBg, kit::color::sunken);
        const kit::Area area("status", {0, bottom}, {window.x, window.y - bottom}, {px(12), px(5)});
        draw_status_bar(ui);
    }
    draw_cards(ui);
}

}  // namespace gnomon
