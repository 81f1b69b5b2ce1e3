#pragma once

#include <bitset>

#include "app/desktop/input.h"
#include "app/ui/state/ui.h"

namespace gnomon {

/// Runs the menus' commands by their keys, and knows which of those that fly are held.
class Keyboard {
public:
    /// Says whether the event was used up. While the user is `typing`, only chords with Ctrl count.
    bool handle(const InputEvent& event, bool typing, const Ui& ui);

    /// The sum over the keys that are held.
    dvec3 flight() const;
    bool shift() const;

private:
    std::bitset<512> held_;  ///< by GLFW's code
};

}  // namespace gnomon
