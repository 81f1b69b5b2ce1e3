#include "app/ui/input/keys.h"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "app/ui/input/menu_commands.h"

namespace gnomon {
namespace {

/// The keys that fly the camera, each with its direction as (right, up, forward).
constexpr std::array<std::pair<int, dvec3>, 6> flying_keys{{{GLFW_KEY_W, {0, 0, 1}},
                                                            {GLFW_KEY_S, {0, 0, -1}},
                                                            {GLFW_KEY_A, {-1, 0, 0}},
                                                            {GLFW_KEY_D, {1, 0, 0}},
                                                            {GLFW_KEY_Q, {0, -1, 0}},
                                                            {GLFW_KEY_E, {0, 1, 0}}}};

/// Plain keys are matched by their physical position, as WASD must be. Chords are matched by the letter on the key.
int code_in_chord(int code) {
    const char* name = code >= GLFW_KEY_SPACE && code <= GLFW_KEY_WORLD_2 ? glfwGetKeyName(code, 0) : nullptr;
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : code;
}

bool matches(const Key& key, const InputEvent& event) {
    if (event.kind == InputEvent::Kind::button) return key.button == event.code;
    if (event.kind == InputEvent::Kind::character) return key.character == static_cast<char32_t>(event.code);
    if (key.shift && *key.shift != ((event.modifiers & GLFW_MOD_SHIFT) != 0)) return false;
    // Cmd stands for Ctrl on a Mac.
    const int modifiers = ((event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0 ? GLFW_MOD_CONTROL : 0) |
                          (event.modifiers & GLFW_MOD_ALT);
    return key.modifiers == modifiers && key.code == (modifiers != 0 ? code_in_chord(event.code) : event.code);
}

bool is_shift(int code) {
    return code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT;
}

/// Whether a focused text field takes the key. The field has its own undo, redo, select-all, copy and cursor keys.
bool belongs_to_text_field(const Key& key) {
    return key.modifiers == 0 || key.code == GLFW_KEY_Z || key.code == GLFW_KEY_Y || key.code == GLFW_KEY_A ||
           key.code == GLFW_KEY_C || key.code == GLFW_KEY_LEFT || key.code == GLFW_KEY_RIGHT;
}

}  // namespace

bool Keyboard::handle(const InputEvent& event, bool typing, const Ui& ui) {
    const bool is_key = event.kind == InputEvent::Kind::key && static_cast<size_t>(event.code) < held_.size();
    if (is_key) held_[event.code] = event.down && is_shift(event.code);
    const bool is_other_press = event.kind == InputEvent::Kind::character || event.kind == InputEvent::Kind::button;
    if (!event.down || (!is_key && !is_other_press)) return false;

    for (const auto& [code, direction] : flying_keys) {
        if (is_key && !typing && matches({code}, event)) return held_[code] = true;
    }
    const bool closes_dialog =
        (ui.workspace.prompt || ui.workspace.picture_form) && is_key && event.code == GLFW_KEY_ESCAPE;
    for (const MenuCommand& command : all_menu_commands()) {
        const auto key = std::find_if(command.keys.begin(), command.keys.end(),
                                      [&](const Key& each) { return matches(each, event); });
        if (key == command.keys.end()) continue;
        if (typing && belongs_to_text_field(*key) && !closes_dialog) return false;
        if (!command.is_enabled || command.is_enabled(ui)) command.run(ui);
        return true;
    }
    return false;
}

dvec3 Keyboard::flight() const {
    dvec3 sum(0);
    for (const auto& [code, direction] : flying_keys) {
        if (held_[code]) sum += direction;
    }
    return sum;
}

bool Keyboard::shift() const {
    return held_[GLFW_KEY_LEFT_SHIFT] || held_[GLFW_KEY_RIGHT_SHIFT];
}

}  // namespace gnomon
