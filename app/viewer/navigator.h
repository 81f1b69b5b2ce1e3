#pragma once

#include <deque>
#include <future>
#include <variant>

#include "app/viewer/state.h"
#include "app/viewer/walk.h"
#include "app/viewport/gesture.h"
#include "app/viewport/surface_drag.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Executes gestures in order, and flies or walks the camera. A gesture that needs rays, such as a pick of the surface
/// under the pointer, blocks the later gestures until the device answers, but blocks nothing else.
class Navigator {
public:
    using Pick = std::future<std::optional<SurfaceHit>>;
    using Picker = std::function<Pick(const dvec2&)>;

    /// The state must outlive this object.
    Navigator(ViewerState& state, Picker picker, RayService rays)
        : state_(state), picker_(std::move(picker)), rays_(std::move(rays)), walk_(state, rays_) {}

    void add(const Gesture& gesture);
    /// Runs an action after the gestures that are already queued, as an undo must be run.
    void then(std::function<void()> action);
    /// Executes the queue up to the first gesture that still waits for its pick.
    void step();
    bool is_waiting() const { return !queue_.empty(); }
    /// Whether a queued gesture may change the document.
    bool has_pending_edit() const;

    /// Flies or walks for as long as the keys were held since the last call. Call it before and after they change.
    void fly(const dvec3& heading, bool is_fast);
    bool is_flying() const { return flight_ != dvec3(0); }
    Walk& walk() { return walk_; }

private:
    void execute(const Gesture& gesture, const std::optional<SurfaceHit>& hit);
    /// The surface point under the pointer, or on a miss the point under it at the pivot's depth.
    dvec3 anchor_at(const dvec2& point, const std::optional<SurfaceHit>& hit) const;
    void grab(const std::optional<SurfaceHit>& hit);
    void start_drag(const dvec3& point);
    /// Asks the device where the dragged objects come to rest.
    PendingRays drag_over_surface(const dvec2& pixels);
    void drag_across_picture(const dvec2& pixels);
    void move_selection(const dvec3& step);
    void measure(const dvec2& point, const std::optional<SurfaceHit>& hit);
    void add_light(LightKind kind, const dvec2& point, const std::optional<SurfaceHit>& hit);
    void aim_light(size_t index, const dvec3& target);

    ViewerState& state_;
    Picker picker_;
    RayService rays_;
    Walk walk_;
    std::deque<std::variant<Gesture, std::function<void()>>> queue_;
    Pick pick_;              ///< the pick for the first gesture in the queue
    uint64_t opened_ = 0;    ///< identifies the scene that the queued gestures refer to
    double held_depth_ = 1;  ///< the depth of the point by which the scene or an object is dragged

    struct Drag {
        dvec3 point{0};                ///< by which the objects are held, at the height that it had at first
        std::optional<double> ground;  ///< as it was at first, since a lone model's floor follows its bounds
        std::optional<SurfaceDrag> surface;
        bool is_free = false;  ///< whether nothing lay under the objects
    };
    Drag drag_;
    PendingRays drag_rays_;  ///< for the first gesture in the queue

    dvec3 flight_{0};
    Stopwatch since_flown_;
};

}  // namespace gnomon
