#include "app/window/keys.h"

#include <GLFW/glfw3.h>

namespace gnomon {
namespace {

void toggle_sidebar(WindowState& state) {
    state.sidebar_shown = !state.sidebar_shown;
}

void toggle_guide(WindowState& state) {
    state.guide_shown = !state.guide_shown;
}

void dismiss(WindowState& state) {
    if (!state.guide_shown) state.notices.dismiss_all();
    state.guide_shown = false;
}

void quit(WindowState& state) {
    state.quit = true;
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
        {"Look", "F", "Frame the scene", {{.code = GLFW_KEY_F, .action = frame_scene}}},
        {"Look", "Home", "Return to the start", {{.code = GLFW_KEY_HOME, .action = return_to_start}}},
        {"Fly", "Right drag", "Look around"},
        {"Fly", "W, S", "Ahead and back", {flies(GLFW_KEY_W, {0, 0, 1}), flies(GLFW_KEY_S, {0, 0, -1})}},
        {"Fly", "A, D", "Left and right", {flies(GLFW_KEY_A, {-1, 0, 0}), flies(GLFW_KEY_D, {1, 0, 0})}},
        {"Fly", "Q, E", "Down and up", {flies(GLFW_KEY_Q, {0, -1, 0}), flies(GLFW_KEY_E, {0, 1, 0})}},
        {"Fly", "Shift", "Hold to fly faster"},
        {"Fly", "Right button+wheel", "Set the flying speed"},
        {"Window", "Tab", "Hide or show the sidebar", {{.code = GLFW_KEY_TAB, .action = toggle_sidebar}}},
        {"Window",
         "F1, ?",
         "Show or hide this guide",
         {{.code = GLFW_KEY_F1, .action = toggle_guide}, {.character = '?', .action = toggle_guide}}},
        {"Window", "Esc", "Close the guide or the notices", {{.code = GLFW_KEY_ESCAPE, .action = dismiss}}},
        {"Window", "Ctrl+Q", "Quit", {{.code = GLFW_KEY_Q, .modifiers = GLFW_MOD_CONTROL, .action = quit}}},
    };
    return bindings;
}

void frame_scene(WindowState& state) {
    if (state.picture.area() == 0) return;
    const double aspect = static_cast<double>(state.picture.width) / state.picture.height;
    state.settings.camera = framed(state.settings.camera, state.bounds, aspect);
}

void return_to_start(WindowState& state) {
    state.settings.camera = state.start_camera;
}

bool Keyboard::handle(const InputEvent& event, bool typing, WindowState& state) {
    const bool is_key = event.kind == InputEvent::Kind::key && static_cast<size_t>(event.code) < held_.size();
    if (is_key) held_[event.code] = event.down && is_shift(event.code);
    if (!event.down || (!is_key && event.kind != InputEvent::Kind::character)) return false;

    const Key* key = key_for(event);
    if (key == nullptr || (typing && key->modifiers == 0)) return false;
    if (key->action != nullptr) {
        key->action(state);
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
