#pragma once

#include <bitset>

#include "app/desktop/input.h"
#include "app/ui/state/ui.h"

namespace gnomon {

/// Runs the menu commands by their shortcuts, and tracks which of the flying keys are held.
class Keyboard {
public:
    /// Returns whether the event was consumed. While the user is `typing`, only chords with Ctrl count.
    bool handle(const InputEvent& event, bool typing, const Ui& ui);

    /// The sum of the directions of the flying keys that are held.
    dvec3 flight() const;
    bool shift() const;

private:
    std::bitset<512> held_;  ///< indexed by GLFW key code
};

}  // namespace gnomon
