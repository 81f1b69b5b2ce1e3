#pragma once

#include <deque>
#include <future>
#include <variant>

#include "app/viewer/state.h"
#include "app/viewport/gesture.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Executes gestures in order, and flies the camera. A gesture that needs a pick (the surface under the pointer) blocks
/// the later gestures until the device answers, but blocks nothing else.
class Navigator {
public:
    using Pick = std::future<std::optional<SurfaceHit>>;
    using Picker = std::function<Pick(const dvec2&)>;

    /// The state must outlive this object.
    Navigator(ViewerState& state, Picker picker) : state_(state), picker_(std::move(picker)) {}

    void add(const Gesture& gesture);
    /// Runs an action after the gestures that are already queued, as an undo must be run.
    void then(std::function<void()> action);
    /// Executes the queue up to the first gesture that still waits for its pick.
    void step();
    bool is_waiting() const { return !queue_.empty(); }
    /// Whether a queued gesture may change the document.
    bool has_pending_edit() const;

    /// Flies for as long as the keys were held since the last call. Call it before and after they change.
    void fly(const dvec3& heading, bool is_fast);
    bool is_flying() const { return flight_ != dvec3(0); }

private:
    void execute(const Gesture& gesture, const std::optional<SurfaceHit>& hit);
    /// The surface point under the pointer, or on a miss the point under it at the pivot's depth.
    dvec3 anchor_at(const dvec2& point, const std::optional<SurfaceHit>& hit) const;
    void grab(const std::optional<SurfaceHit>& hit);
    void move_object(const dvec2& pixels);
    void measure(const dvec2& point, const std::optional<SurfaceHit>& hit);
    void add_light(LightKind kind, const dvec2& point, const std::optional<SurfaceHit>& hit);
    void aim_light(size_t index, const dvec3& target);

    ViewerState& state_;
    Picker picker_;
    std::deque<std::variant<Gesture, std::function<void()>>> queue_;
    Pick pick_;              ///< the pick for the first gesture in the queue
    uint64_t opened_ = 0;    ///< identifies the scene that the queued gestures refer to
    double held_depth_ = 1;  ///< the depth of the point by which the scene or an object is dragged

    dvec3 flight_{0};
    Stopwatch since_flown_;
};

}  // namespace gnomon
