#pragma once

#include <cstdint>

#include "engine/scene/math.h"

namespace gnomon {

constexpr double orbit_degrees_per_point = 0.3;

/// What the mouse does to the picture. Some gestures need the surface under the pointer, so they wait for a pick ray
/// from the device.
struct Gesture {
    enum class Kind : uint8_t {
        // For these, `point` is how far the pointer moved.
        orbit,
        look,
        pan,   ///< so that the held point follows the pointer
        move,  ///< moves the grabbed objects over the surface under them, or else across the picture
        // For these, `point` is the pointer's position.
        hold,            ///< picks the point that a pan holds
        grab,            ///< selects the object there, for a move
        grab_selection,  ///< by the point at the depth `amount`, for a move
        stand,           ///< on the floor there, to walk
        focus,           ///< on the point that is held
        pivot,
        zoom,       ///< by `amount` notches
        measure,    ///< sets one end of the measuring tape
        add_light,  ///< of the kind `light`, aimed at the point that is held
        aim,        ///< aims `light` at the hit, or at the depth `amount` if the ray misses
    };

    Kind kind = Kind::orbit;
    dvec2 point{0};
    double amount = 0;
    size_t light = 0;
};

}  // namespace gnomon
