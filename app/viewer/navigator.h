#pragma once

#include <deque>
#include <future>

#include "app/viewer/state.h"
#include "app/viewport/gesture.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Carries out gestures in their order, and flies. A gesture that needs to know what lies under the pointer holds up
/// those after it until the device has told, and nothing else.
class Navigator {
public:
    using Pick = std::future<std::optional<SurfaceHit>>;
    using Picker = std::function<Pick(const dvec2&)>;

    /// The state must outlive it.
    Navigator(ViewerState& state, Picker picker) : state_(state), picker_(std::move(picker)) {}

    void add(const Gesture& gesture);
    /// Does all that can be done now.
    void step();
    bool is_waiting() const { return !gestures_.empty(); }

    /// Flies for as long as the keys were held since the last call. Call it before and after they change.
    void fly(const dvec3& heading, bool is_fast);
    bool is_flying() const { return flight_ != dvec3(0); }

private:
    void carry_out(const Gesture& gesture, const std::optional<SurfaceHit>& hit);
    /// The surface under the pointer, or failing that the point there at the pivot's depth.
    dvec3 anchor_at(const dvec2& point, const std::optional<SurfaceHit>& hit) const;
    void grab(const std::optional<SurfaceHit>& hit);
    void move_object(const dvec2& pixels);
    void aim_light(const dvec3& target);

    ViewerState& state_;
    Picker picker_;
    std::deque<Gesture> gestures_;
    Pick pick_;              ///< for the first of them
    uint64_t opened_ = 0;    ///< the scene that they are about
    double held_depth_ = 1;  ///< of the point by which the scene or an object is held

    dvec3 flight_{0};
    Stopwatch since_flown_;
};

}  // namespace gnomon
