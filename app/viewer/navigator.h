#pragma once

#include <deque>
#include <future>
#include <variant>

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
    /// Runs it in its turn among the gestures, as an undo must.
    void then(std::function<void()> deed);
    /// Does all that can be done now.
    void step();
    bool is_waiting() const { return !queue_.empty(); }
    /// Whether a gesture waits that may change the document.
    bool owes_edit() const;

    /// Flies for as long as the keys were held since the last call. Call it before and after they change.
    void fly(const dvec3& heading, bool is_fast);
    bool is_flying() const { return flight_ != dvec3(0); }

private:
    void carry_out(const Gesture& gesture, const std::optional<SurfaceHit>& hit);
    /// The surface under the pointer, or failing that the point there at the pivot's depth.
    dvec3 anchor_at(const dvec2& point, const std::optional<SurfaceHit>& hit) const;
    void grab(const std::optional<SurfaceHit>& hit);
    void move_object(const dvec2& pixels);
    void measure(const dvec2& point, const std::optional<SurfaceHit>& hit);
    void add_light(LightKind kind, const dvec2& point, const std::optional<SurfaceHit>& hit);
    void aim_light(size_t index, const dvec3& target);

    ViewerState& state_;
    Picker picker_;
    std::deque<std::variant<Gesture, std::function<void()>>> queue_;
    Pick pick_;              ///< for the first of them
    uint64_t opened_ = 0;    ///< the scene that they are about
    double held_depth_ = 1;  ///< of the point by which the scene or an object is held

    dvec3 flight_{0};
    Stopwatch since_flown_;
};

}  // namespace gnomon
