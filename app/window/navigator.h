#pragma once

#include "app/window/keys.h"
#include "app/window/tracer.h"

namespace gnomon {

/// Turns the mouse over the picture, and the keys that fly, into moves of the camera.
class Navigator {
public:
    /// All three must outlive it.
    Navigator(WindowState& state, Tracer& tracer, const Keyboard& keyboard);

    /// Follows the mouse in the ImGui window that lies over the picture. A left click that does not drag pins a pixel.
    void follow_mouse();

    /// Flies for as long as the keys were held since the last call. Call it before and after they change.
    void fly();
    bool is_flying() const { return flight_ != dvec3(0); }

private:
    enum class Drag : uint8_t { none, orbit, pan, look, move };

    void end_drag();
    void move_pivot(const dvec2& pointer);
    void grab(const dvec2& pointer);
    void start_drag(const dvec2& pointer);
    void drag_to(const dvec2& pointer);
    void turn_wheel(const dvec2& pointer, double notches);
    /// The surface under the pointer, or failing that the point there at the pivot's depth.
    dvec3 anchor_under(const dvec2& pointer);
    void set_camera(const Camera& camera);

    WindowState& state_;
    Tracer& tracer_;
    const Keyboard& keyboard_;

    Drag drag_ = Drag::none;
    bool dragged_ = false;  ///< whether the pointer went far enough for the press to be no click
    dvec2 last_pointer_{0};
    double pan_depth_ = 1;  ///< also of the point by which an object is held
    // The first half of a double-click pins a pixel, which the second takes back.
    std::optional<Pin> pin_before_click_;
    std::string tab_before_click_;
    bool is_second_click_ = false;

    dvec3 flight_{0};
    double flown_until_ = 0;  ///< in GLFW's seconds
};

}  // namespace gnomon
