#pragma once

#include <span>

#include "app/ui/state/ui.h"

namespace gnomon {

struct Key {
    int code = 0;  ///< GLFW's; or 0, and `character` is what it types
    int modifiers = 0;
    char32_t character = 0;
    std::optional<bool> shift;  ///< if open, Shift makes no difference
};

/// One item of a menu, and the keys that do the same.
struct MenuCommand {
    using Question = std::function<bool(const Ui&)>;

    std::string_view menu;
    std::string_view submenu;  ///< empty for none
    std::string title;
    std::string shortcut;
    std::vector<Key> keys;
    std::function<void(const Ui&)> run;
    Question is_on;       ///< if it has a tick
    Question is_enabled;  ///< unless it always is
    bool starts_group = false;
};

/// In the order of the menus.
std::span<const MenuCommand> all_menu_commands();

/// Such as "3" or "Shift+3"; empty for a view that has no key.
std::string key_of(View view);

}  // namespace gnomon
