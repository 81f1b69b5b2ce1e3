#pragma once

#include <span>

#include "app/ui/state/ui.h"

namespace gnomon {

struct Key {
    int code = 0;  ///< a GLFW key code, or 0 to match by the typed `character`
    int modifiers = 0;
    char32_t character = 0;
    std::optional<bool> shift;  ///< if unset, Shift makes no difference
    std::optional<int> button;  ///< a GLFW mouse button, in place of a key
};

/// One item of a menu, and its keyboard shortcuts.
struct MenuCommand {
    using Question = std::function<bool(const Ui&)>;

    std::string_view menu;
    std::string_view submenu;  ///< empty for none
    std::string title;
    std::string shortcut;
    std::vector<Key> keys;
    std::function<void(const Ui&)> run;
    Question is_on;       ///< whether its tick shows; empty for an item without a tick
    Question is_enabled;  ///< empty for an item that is always enabled
    bool starts_group = false;
    std::string_view help;
};

/// In the order of the menus.
std::span<const MenuCommand> all_menu_commands();

/// A view's shortcut, such as "3" or "Shift+3"; empty for a view that has none.
std::string key_of(View view);

}  // namespace gnomon
