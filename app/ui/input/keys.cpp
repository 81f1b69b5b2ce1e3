#include "app/ui/input/keys.h"

#include <GLFW/glfw3.h>

namespace gnomon {
namespace {

void toggle_sidebar(const Ui& ui) {
    ui.workspace.sidebar_shown = !ui.workspace.sidebar_shown;
}

void toggle_guide(const Ui& ui) {
    ui.workspace.guide_shown = !ui.workspace.guide_shown;
}

/// Whatever is in front goes first.
void dismiss(const Ui& ui) {
    if (ui.files.question) {
        ui.emit(Answer{0});
    } else if (ui.workspace.prompt) {
        ui.workspace.prompt.reset();
    } else if (ui.files.loading) {
        ui.emit(Action::cancel_loading);
    } else if (ui.workspace.guide_shown) {
        ui.workspace.guide_shown = false;
    } else if (!ui.workspace.notices.all().empty()) {
        ui.workspace.notices.dismiss_all();
    } else {
        ui.workspace.probe.pin.reset();
        ui.workspace.selected.reset();
    }
}

void toggle_legend(const Ui& ui) {
    ui.workspace.legend_shown = !ui.workspace.legend_shown;
}

void toggle_inset(const Ui& ui) {
    ui.set(&Settings::light_inset, !ui.settings.light_inset);
}

std::function<void(const Ui&)> emits(Action action) {
    return [action](const Ui& ui) { ui.emit(action); };
}

constexpr size_t digits = 10;

/// The digits as they lie on the keyboard, from 1 to 0, and then again with Shift.
std::vector<Key> view_keys(bool shift) {
    std::vector<Key> keys;
    for (const ViewInfo& info : all_views()) {
        const auto index = static_cast<size_t>(info.view);
        if (index / digits != static_cast<size_t>(shift)) continue;
        keys.push_back({.code = GLFW_KEY_0 + static_cast<int>((index + 1) % digits),
                        .shift = shift,
                        .action = [view = info.view](const Ui& ui) { ui.set(&Settings::view, view); }});
    }
    return keys;
}

Key flies(int code, const dvec3& flight) {
    return {.code = code, .flight = flight};
}

/// Plain keys go by their place on the keyboard, as WASD must. Chords go by the letter on the key.
int code_in_chord(int code) {
    const char* name = code >= GLFW_KEY_SPACE && code <= GLFW_KEY_WORLD_2 ? glfwGetKeyName(code, 0) : nullptr;
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : code;
}

bool matches(const Key& key, const InputEvent& event) {
    if (event.kind == InputEvent::Kind::character) return key.character == static_cast<char32_t>(event.code);
    if (key.shift && *key.shift != ((event.modifiers & GLFW_MOD_SHIFT) != 0)) return false;
    // Cmd stands for Ctrl on a Mac.
    const int modifiers = ((event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0 ? GLFW_MOD_CONTROL : 0) |
                          (event.modifiers & GLFW_MOD_ALT);
    return key.modifiers == modifiers && key.code == (modifiers != 0 ? code_in_chord(event.code) : event.code);
}

const Key* key_for(const InputEvent& event) {
    for (const Binding& binding : all_bindings()) {
        for (const Key& key : binding.keys) {
            if (matches(key, event)) return &key;
        }
    }
    return nullptr;
}

bool is_shift(int code) {
    return code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT;
}

}  // namespace

std::span<const Binding> all_bindings() {
    static const std::vector<Binding> bindings = {
        {"Look", "Drag", "Orbit around the pivot"},
        {"Look", "Middle drag, Shift+drag", "Pan"},
        {"Look", "Wheel", "Zoom toward the cursor"},
        {"Look", "Double-click", "Put the pivot on that surface"},
        {"Look", "F", "Frame the scene", {{.code = GLFW_KEY_F, .action = emits(Action::frame_scene)}}},
        {"Look", "Home", "Return to the start", {{.code = GLFW_KEY_HOME, .action = emits(Action::return_to_start)}}},
        {"Look", "P", "Path tracing, or direct light", {{.code = GLFW_KEY_P, .action = emits(Action::toggle_mode)}}},
        {"Look",
         "Space",
         "Play or pause the animation",
         {{.code = GLFW_KEY_SPACE, .action = emits(Action::toggle_playing)}}},
        {"Look", "Shift+click", "Focus the lens there"},
        {"Fly", "Right drag", "Look around"},
        {"Fly", "W, S", "Ahead and back", {flies(GLFW_KEY_W, {0, 0, 1}), flies(GLFW_KEY_S, {0, 0, -1})}},
        {"Fly", "A, D", "Left and right", {flies(GLFW_KEY_A, {-1, 0, 0}), flies(GLFW_KEY_D, {1, 0, 0})}},
        {"Fly", "Q, E", "Down and up", {flies(GLFW_KEY_Q, {0, -1, 0}), flies(GLFW_KEY_E, {0, 1, 0})}},
        {"Fly", "Shift", "Hold to fly faster"},
        {"Fly", "Right button+wheel", "Set the flying speed"},
        {"Inspect", "Click", "Probe that pixel"},
        {"Inspect", "Ctrl+drag", "Select an object and move it"},
        {"Inspect", "1 … 0", "The first ten views", view_keys(false)},
        {"Inspect", "Shift+1 … 0", "The other views", view_keys(true)},
        {"Inspect", "C", "Compare two views", {{.code = GLFW_KEY_C, .action = emits(Action::toggle_split)}}},
        {"Inspect", "I", "Show the light's inset", {{.code = GLFW_KEY_I, .action = toggle_inset}}},
        {"Inspect", "L", "Hide or show the legend", {{.code = GLFW_KEY_L, .action = toggle_legend}}},
        {"Window", "Tab", "Hide or show the sidebar", {{.code = GLFW_KEY_TAB, .action = toggle_sidebar}}},
        {"Window",
         "F1, ?",
         "Show or hide this guide",
         {{.code = GLFW_KEY_F1, .action = toggle_guide}, {.character = '?', .action = toggle_guide}}},
        {"Window", "Esc", "Close what is open, or unpin", {{.code = GLFW_KEY_ESCAPE, .action = dismiss}}},
        {"Window",
         "Ctrl+O",
         "Open a file",
         {{.code = GLFW_KEY_O, .modifiers = GLFW_MOD_CONTROL, .action = emits(Action::choose_file)}}},
        {"Window",
         "Ctrl+S",
         "Save the scene",
         {{.code = GLFW_KEY_S, .modifiers = GLFW_MOD_CONTROL, .action = emits(Action::save)}}},
        {"Window",
         "Ctrl+Z, Ctrl+Shift+Z",
         "Undo and redo",
         {{.code = GLFW_KEY_Z, .modifiers = GLFW_MOD_CONTROL, .shift = false, .action = emits(Action::undo)},
          {.code = GLFW_KEY_Z, .modifiers = GLFW_MOD_CONTROL, .shift = true, .action = emits(Action::redo)}}},
        {"Window",
         "Ctrl+Q",
         "Quit",
         {{.code = GLFW_KEY_Q, .modifiers = GLFW_MOD_CONTROL, .action = emits(Action::quit)}}},
    };
    return bindings;
}

std::string key_of(View view) {
    const auto index = static_cast<size_t>(view);
    if (index >= 2 * digits) return {};
    return (index < digits ? "" : "Shift+") + std::to_string((index + 1) % digits);
}

bool Keyboard::handle(const InputEvent& event, bool typing, const Ui& ui) {
    const bool is_key = event.kind == InputEvent::Kind::key && static_cast<size_t>(event.code) < held_.size();
    if (is_key) held_[event.code] = event.down && is_shift(event.code);
    if (!event.down || (!is_key && event.kind != InputEvent::Kind::character)) return false;

    const Key* key = key_for(event);
    const bool closes_dialog = ui.workspace.prompt && is_key && event.code == GLFW_KEY_ESCAPE;
    // A text field has an undo of its own.
    if (key == nullptr || (typing && (key->modifiers == 0 || key->code == GLFW_KEY_Z) && !closes_dialog)) return false;
    if (key->action) {
        key->action(ui);
    } else {
        held_[event.code] = true;
    }
    return true;
}

dvec3 Keyboard::flight() const {
    dvec3 sum(0);
    for (const Binding& binding : all_bindings()) {
        for (const Key& key : binding.keys) {
            if (held_[key.code]) sum += key.flight;
        }
    }
    return sum;
}

bool Keyboard::shift() const {
    return held_[GLFW_KEY_LEFT_SHIFT] || held_[GLFW_KEY_RIGHT_SHIFT];
}

}  // namespace gnomon
