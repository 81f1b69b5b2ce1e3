#pragma once

#include "app/ui/input/keys.h"

namespace gnomon {

/// Turns mouse input over the picture into gestures. A left click without a drag pins a pixel for the probe.
class Mouse {
public:
    /// The keyboard must outlive this object.
    explicit Mouse(const Keyboard& keyboard) : keyboard_(keyboard) {}

    /// Call this inside the ImGui window that lies over the picture.
    void follow(const Ui& ui);

private:
    void start_drag(const Ui& ui, const dvec2& pointer);
    void drag_to(const Ui& ui, const dvec2& pointer);
    void end_drag(const Ui& ui);
    void turn_wheel(const Ui& ui, const dvec2& pointer, double notches);
    void move_pivot(const Ui& ui, const dvec2& pointer);

    const Keyboard& keyboard_;
    std::optional<Gesture::Kind> drag_;
    bool dragged_ = false;  ///< whether the pointer moved too far for the press to be a click
    dvec2 last_pointer_{0};
    // The first click of a double-click pins a pixel, and the second click restores these.
    std::optional<Pin> pin_before_click_;
    std::string tab_before_click_;
    bool is_second_click_ = false;
};

}  // namespace gnomon
