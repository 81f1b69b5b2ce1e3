#pragma once

#include <bitset>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "app/platform/input.h"
#include "app/ui/state/ui.h"

namespace gnomon {

/// A key that does something when it is pressed, or that flies while it is held.
struct Key {
    int code = 0;  ///< GLFW's; or 0, and `character` is what it types
    int modifiers = 0;
    char32_t character = 0;
    std::optional<bool> shift;  ///< if open, Shift makes no difference
    std::function<void(const Ui&)> action;
    dvec3 flight{0};  ///< right, up and ahead
};

/// One line of the key guide, and the keys behind it. A gesture of the mouse has none.
struct Binding {
    std::string_view group;
    std::string_view label;  ///< caps, with ", " between them
    std::string_view help;
    std::vector<Key> keys;
};

std::span<const Binding> all_bindings();

/// Such as "3" or "Shift+3"; empty for a view that has no key.
std::string key_of(View view);

/// Runs the bindings.
class Keyboard {
public:
    /// Says whether the event was used up. While the user is `typing`, only chords with Ctrl are bindings.
    bool handle(const InputEvent& event, bool typing, const Ui& ui);

    /// The sum over the keys that are held.
    dvec3 flight() const;
    bool shift() const;

private:
    std::bitset<512> held_;  ///< by GLFW's code
};

}  // namespace gnomon
