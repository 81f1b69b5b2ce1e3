#pragma once

#include "app/viewer/ray_service.h"
#include "app/viewer/state.h"
#include "app/viewport/interior.h"

namespace gnomon {

/// Moves the camera on foot. The `Walker`'s steps run on the render thread, one job at a time, and the time that passes
/// meanwhile goes into the next job. Whatever else moves the eye ends the walk.
class Walk {
public:
    /// The state must outlive this object.
    Walk(ViewerState& state, RayService rays) : state_(state), rays_(std::move(rays)) {}

    /// Starts a walk where the camera is if a floor is near below, or else asks for a click on one. Or ends the walk.
    void toggle();
    /// Stands on the floor at that point of the picture.
    void stand_at(const dvec2& point);
    /// Stands on a floor within the model, wherever the camera is.
    void go_inside();
    /// Adds to the way that is still to be walked. `heading` is as in `Keyboard::flight`.
    void walk(const dvec3& heading, bool is_fast, double seconds);

    /// Takes the last job's result, and posts the next. Returns whether there is anything new to show.
    bool step();
    bool is_busy() const { return job_.valid() || survey_.valid() || !requests_.empty() || wants_step(); }

private:
    WalkSpace space() const;
    void post(RayJob job);
    void post_step();
    void follow_camera_and_scene();
    bool wants_step() const;
    /// Looks for the model's interior once for each scene, up axis and unit.
    void survey();
    /// Glides to where the walker stands, to look that way.
    void arrive(const Walker& walker, const dvec3& forward);

    ViewerState& state_;
    RayService rays_;
    std::optional<Walker> walker_;
    PendingRays job_;
    std::deque<std::function<void()>> requests_;  ///< places to stand at, which wait for `job_`
    dvec3 way_{0};                                ///< in metres
    double way_seconds_ = 0;
    std::optional<Stopwatch> since_step_;  ///< set while the walker moves
    // The walker's knowledge is as of these.
    uint64_t jumps_ = 0;
    std::shared_ptr<const SceneChanges> changes_;
    std::optional<double> ground_;

    PendingRays survey_;
    std::optional<std::pair<uint64_t, WalkSpace>> surveyed_;
};

}  // namespace gnomon
