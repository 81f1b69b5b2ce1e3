#include "app/ui/input/menu_commands.h"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <utility>

#include "app/ui/state/actions.h"
#include "app/ui/state/kernel_actions.h"
#include "engine/render/settings.h"
#include "engine/scene/light_kinds.h"

namespace gnomon {
namespace {

using MenuAction = std::function<void(const Ui&)>;

constexpr size_t digit_keys = 10;

class Menus {
public:
    void start(std::string_view menu, std::string_view submenu = {}) {
        menu_ = menu;
        submenu_ = submenu;
    }
    void separate() { starts_group_ = true; }
    MenuCommand& add(std::string_view title, std::string shortcut, std::vector<Key> keys, MenuAction run) {
        return all.emplace_back(MenuCommand{menu_,
                                            submenu_,
                                            std::string(title),
                                            std::move(shortcut),
                                            std::move(keys),
                                            std::move(run),
                                            {},
                                            {},
                                            std::exchange(starts_group_, false)});
    }
    /// Adds a command that toggles a member of the workspace.
    void add_switch(std::string_view title, std::string shortcut, std::vector<Key> keys, bool Workspace::*member) {
        add(title, std::move(shortcut), std::move(keys), [member](const Ui& ui) {
            ui.workspace.*member = !(ui.workspace.*member);
        }).is_on = [member](const Ui& ui) { return ui.workspace.*member; };
    }
    void add_switch(std::string_view title, std::string shortcut, std::vector<Key> keys, bool Settings::*member) {
        add(title, std::move(shortcut), std::move(keys), [member](const Ui& ui) {
            ui.set(member, !(ui.settings.*member));
        }).is_on = [member](const Ui& ui) { return ui.settings.*member; };
    }

    std::vector<MenuCommand> all;

private:
    std::string_view menu_;
    std::string_view submenu_;
    bool starts_group_ = false;
};

MenuAction emits(const Command& command) {
    return [command](const Ui& ui) { ui.emit(command); };
}

Key control(int code, bool shift = false) {
    return {.code = code, .modifiers = GLFW_MOD_CONTROL, .shift = shift};
}

/// Closes or cancels whatever is frontmost.
void dismiss(const Ui& ui) {
    Workspace& workspace = ui.workspace;
    if (workspace.menu_is_open) {
        workspace.menu_closes = true;
    } else if (ui.files.question) {
        ui.emit(Answer{0});
    } else if (workspace.prompt || workspace.picture_form) {
        workspace.prompt.reset();
        workspace.picture_form.reset();
    } else if (ui.files.loading || ui.files.saving) {
        ui.emit(ui.files.saving ? Action::cancel_saving : Action::cancel_loading);
    } else if (workspace.guide_shown) {
        workspace.guide_shown = false;
    } else if (!workspace.notices.all().empty()) {
        workspace.notices.dismiss_all();
    } else if (shows(ui.settings, View::watch)) {
        leave_watch(ui);
    } else if (workspace.travel != Travel::choosing_floor &&
               (workspace.probe.pin || !workspace.selection.empty() || workspace.tape)) {
        workspace.probe.pin.reset();
        workspace.selection.clear();
        workspace.tape.reset();
    } else {
        workspace.travel = Travel::flying;
        workspace.offers_walk = false;
    }
}

void add_kernel_commands(Menus& menus) {
    menus.add("New kernel", "Ctrl+N", {control(GLFW_KEY_N)}, emits(Action::new_kernel));
    menus.add("Open kernel…", "", {}, emits(Action::choose_kernel));
    menus.start("File", "Example kernels");
    for (const ExampleKernel& example : example_kernels())
        menus.add(example.title, "", {}, emits(OpenExample{&example})).help = example.help;
    menus.start("File", "Lessons");
    for (const ExampleKernel& lesson : lesson_kernels())
        menus.add(lesson.title, "", {}, emits(OpenExample{&lesson})).help = lesson.help;
    menus.start("File");
    menus.add("Edit kernel", "", {}, emits(Action::edit_kernel)).is_enabled = has_kernel;
    menus.add("Close kernel", "", {}, emits(Action::close_kernel)).is_enabled = has_kernel;
}

void add_file_menu(Menus& menus) {
    menus.start("File");
    menus.add("Open…", "Ctrl+O", {control(GLFW_KEY_O)}, emits(Action::choose_file));
    menus.add("Save scene", "Ctrl+S", {control(GLFW_KEY_S)}, emits(Action::save));
    menus.add("Save with view and options", "Ctrl+Shift+S", {control(GLFW_KEY_S, true)},
              emits(Action::save_everything));
    menus.separate();
    add_kernel_commands(menus);
    menus.separate();
    menus.add("Save picture…", "F12", {{GLFW_KEY_F12}}, open_picture_form);
    menus.add("Copy picture", "Ctrl+C", {control(GLFW_KEY_C)}, emits(Action::copy_picture));
    menus.add("Copy as command", "Ctrl+Shift+C", {control(GLFW_KEY_C, true)}, emits(Action::copy_command));
    menus.separate();
    menus.add("Quit", "Ctrl+Q", {control(GLFW_KEY_Q)}, emits(Action::quit));
}

void add_edit_menu(Menus& menus) {
    menus.start("Edit");
    menus.add("Undo", "Ctrl+Z", {control(GLFW_KEY_Z)}, emits(Action::undo));
    menus.add("Redo", "Ctrl+Shift+Z", {control(GLFW_KEY_Z, true), control(GLFW_KEY_Y)}, emits(Action::redo));
    menus.separate();
    menus.add("Select all", "Ctrl+A", {control(GLFW_KEY_A)}, select_all);
    menus.add("Let go, or close", "Esc", {{GLFW_KEY_ESCAPE}}, dismiss);
    menus.add("Hide selection", "H", {{GLFW_KEY_H}}, hide_selection).is_enabled = [](const Ui& ui) {
        return !ui.workspace.selection.empty();
    };
    menus.add("Show all", "Alt+H", {{GLFW_KEY_H, GLFW_MOD_ALT}}, show_all);
    menus.add("Audit the model", "", {}, emits(Action::audit)).help = "List the faults that spoil its shadows.";
    menus.separate();
    menus.start("Edit", "Add light");
    for (const LightKindInfo& kind : light_kinds)
        menus.add(kind.title, "", {}, [&kind](const Ui& ui) { add_light(ui, kind.kind); });
    menus.start("Edit");
    // Enabled only on the Lights tab, where the user can see which light would be removed.
    menus.add("Remove light", "Delete", {{GLFW_KEY_DELETE}}, [](const Ui& ui) { remove_light(ui, ui.settings.light); })
        .is_enabled = [](const Ui& ui) { return ui.workspace.tab == "Lights" && !ui.settings.lighting.lights.empty(); };
    menus.start("Edit", "Set upright");
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 up(axis == 0, axis == 1, axis == 2);
        menus.add(fmt::format("{:c} is up", 'X' + axis), "", {}, emits(SetUpAxis{up})).is_on = [up](const Ui& ui) {
            return ui.settings.lighting.zenith == up;
        };
    }
}

void add_view_menu(Menus& menus) {
    menus.start("View");
    menus.add("Path tracing", "P", {{GLFW_KEY_P}}, emits(Action::toggle_mode)).is_on = [](const Ui& ui) {
        return ui.settings.transport.mode == Mode::path;
    };
    menus.start("View", "Show");
    // Views take the digits in keyboard order, from 1 to 0, and then the same digits with Shift.
    for (const ViewInfo& info : all_views()) {
        const auto index = static_cast<size_t>(info.view);
        std::vector<Key> keys;
        if (index < 2 * digit_keys)
            keys = {{.code = GLFW_KEY_0 + static_cast<int>((index + 1) % digit_keys), .shift = index >= digit_keys}};
        MenuCommand& command = menus.add(info.name, key_of(info.view), keys,
                                         [&info](const Ui& ui) { ui.set(&Settings::view, info.view); });
        command.is_on = [&info](const Ui& ui) { return ui.settings.view == info.view; };
        command.is_enabled = [&info](const Ui& ui) { return is_offered(info.view, ui); };
    }
    menus.start("View");
    menus.add("Compare two views", "C", {{GLFW_KEY_C}}, emits(Action::toggle_split)).is_on = [](const Ui& ui) {
        return ui.settings.compare.has_value();
    };
    menus.add_switch("The light's inset", "I", {{GLFW_KEY_I}}, &Settings::light_inset);
    menus.separate();
    menus.add("Automatic exposure", "", {}, toggle_auto_exposure).is_on = [](const Ui& ui) {
        return ui.settings.look.auto_exposure;
    };
    menus.add_switch("Floor", "G", {{GLFW_KEY_G}}, &Settings::floor);
    menus.add("Play or pause", "Space", {{GLFW_KEY_SPACE}}, emits(Action::toggle_playing)).is_enabled =
        [](const Ui& ui) { return ui.workspace.has_timeline; };
    menus.separate();
    menus.add_switch("Legend", "L", {{GLFW_KEY_L}}, &Workspace::legend_shown);
    menus.add_switch("Axes", "", {}, &Workspace::axes_shown);
    menus.add_switch("Sidebar", "Tab", {{GLFW_KEY_TAB}}, &Workspace::sidebar_shown);
}

/// The number pad's shortcuts are the same as in Blender.
void add_camera_menu(Menus& menus) {
    menus.start("Camera");
    menus.add("Frame selection or scene", "F, Num .", {{GLFW_KEY_F}, {GLFW_KEY_KP_DECIMAL}},
              emits(Action::frame_selection));
    menus.add("Back to start", "Home, Num 0", {{GLFW_KEY_HOME}, {GLFW_KEY_KP_0}}, emits(Action::return_to_start));
    menus.add("Keep this camera", "K", {{GLFW_KEY_K}}, keep_camera);
    menus.separate();
    menus.add("Previous view", "Alt+Left", {{GLFW_KEY_LEFT, GLFW_MOD_ALT}, {.button = GLFW_MOUSE_BUTTON_4}},
              emits(Action::view_back));
    menus.add("Next view", "Alt+Right", {{GLFW_KEY_RIGHT, GLFW_MOD_ALT}, {.button = GLFW_MOUSE_BUTTON_5}},
              emits(Action::view_forward));
    menus.separate();
    MenuCommand& walk = menus.add("Walk", "V", {{GLFW_KEY_V}}, emits(Action::toggle_walking));
    walk.is_on = [](const Ui& ui) { return ui.workspace.travel != Travel::flying; };
    walk.help = "On the floor below the camera, or on one that you click.";
    menus.add("Walk inside", "N", {{GLFW_KEY_N}}, emits(Action::walk_inside)).help = "On a floor within the model.";
    menus.separate();
    menus.add("Orthographic", "O, Num 5", {{GLFW_KEY_KP_5}, {GLFW_KEY_O}}, emits(Action::toggle_projection)).is_on =
        [](const Ui& ui) { return ui.settings.camera.is_orthographic(); };
    const auto add_sides = [&](int digit, const char* title, Side side, const char* other_title, Side other) {
        menus.add(title, fmt::format("Num {}", digit), {{GLFW_KEY_KP_0 + digit}}, emits(LookFrom{side}));
        menus.add(other_title, fmt::format("Ctrl+Num {}", digit), {control(GLFW_KEY_KP_0 + digit)},
                  emits(LookFrom{other}));
    };
    add_sides(7, "Top", Side::top, "Bottom", Side::bottom);
    add_sides(1, "Front", Side::front, "Back", Side::back);
    add_sides(3, "Right", Side::right, "Left", Side::left);
    menus.start("Camera", "Step");
    const auto add_orbit = [&](const char* title, int digit, const dvec2& degrees) {
        menus.add(title, fmt::format("Num {}", digit), {{GLFW_KEY_KP_0 + digit}},
                  emits(Gesture{Gesture::Kind::orbit, degrees / orbit_degrees_per_point}));
    };
    add_orbit("Orbit left", 4, {15, 0});
    add_orbit("Orbit right", 6, {-15, 0});
    add_orbit("Orbit up", 8, {0, 15});
    add_orbit("Orbit down", 2, {0, -15});
    add_orbit("To the other side", 9, {180, 0});
    const auto zooms = [](double notches) -> MenuAction {
        return [notches](const Ui& ui) {
            ui.emit(Gesture{Gesture::Kind::zoom, dvec2(ui.picture.width, ui.picture.height) / 2.0, notches});
        };
    };
    menus.add("Zoom in", "Num +", {{GLFW_KEY_KP_ADD}}, zooms(1));
    menus.add("Zoom out", "Num −", {{GLFW_KEY_KP_SUBTRACT}}, zooms(-1));
    menus.start("Camera");
    menus.separate();
    menus.add("Section", "X", {{GLFW_KEY_X}}, toggle_section).is_on = [](const Ui& ui) {
        return ui.settings.camera.section.cuts();
    };
    menus.add("Measure", "M", {{GLFW_KEY_M}}, toggle_tape).is_on = [](const Ui& ui) {
        return ui.workspace.tape.has_value();
    };
}

}  // namespace

std::span<const MenuCommand> all_menu_commands() {
    static const std::vector<MenuCommand> commands = [] {
        Menus menus;
        add_file_menu(menus);
        add_edit_menu(menus);
        add_view_menu(menus);
        add_camera_menu(menus);
        menus.start("Help");
        menus.add("Manual", "", {}, emits(OpenManual{"docs/navigating.md"})).help = "Its page about this window.";
        menus.add("Manual's contents", "", {}, emits(OpenManual{"README.md"})).help = "The list of all its pages.";
        menus.separate();
        menus.add_switch("Mouse and flying", "F1", {{GLFW_KEY_F1}, {.character = '?'}}, &Workspace::guide_shown);
        return std::move(menus.all);
    }();
    return commands;
}

std::string key_of(View view) {
    const auto index = static_cast<size_t>(view);
    if (index >= 2 * digit_keys) return {};
    return (index < digit_keys ? "" : "Shift+") + std::to_string((index + 1) % digit_keys);
}

}  // namespace gnomon
