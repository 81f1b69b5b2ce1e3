#pragma once

#include <cstdint>

#include "engine/scene/math.h"

namespace gnomon {

/// One thing that the user did. Codes and modifiers are GLFW's.
struct InputEvent {
    enum class Kind : uint8_t { move, leave, button, scroll, key, character, focus, expose };

    Kind kind = Kind::move;
    int code = 0;       ///< the button, the key or the code point
    bool down = false;  ///< pressed, or focused
    int modifiers = 0;
    dvec2 amount{0};  ///< the pointer's position in pixels, or the scroll offset
};

}  // namespace gnomon
