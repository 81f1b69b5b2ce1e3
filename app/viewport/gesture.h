#pragma once

#include <cstdint>

#include "engine/scene/math.h"

namespace gnomon {

constexpr double orbit_degrees_per_point = 0.3;

/// What the mouse does to the picture. Some need to know what lies under it, and only the device can tell.
struct Gesture {
    enum class Kind : uint8_t {
        // `point` is how far the pointer went.
        orbit,
        look,
        pan,   ///< by the point that is held
        move,  ///< the object that is held
        // `point` is where it is.
        hold,   ///< for a pan
        grab,   ///< selects the object there, for a move
        focus,  ///< on the point that is held
        pivot,
        zoom,       ///< by `amount` notches
        measure,    ///< sets an end of the tape
        add_light,  ///< of the kind `light`, aimed at the point that is held
        aim,        ///< that `light`; where nothing is hit, at the depth `amount`
    };

    Kind kind = Kind::orbit;
    dvec2 point{0};
    double amount = 0;
    size_t light = 0;
};

}  // namespace gnomon
