#pragma once

#include <deque>
#include <optional>

#include "engine/scene/camera.h"

namespace gnomon {

/// A camera, and how the user moves on from it.
struct Viewpoint {
    Camera camera;
    bool is_on_foot = false;
    bool returns_to_perspective = false;  ///< when it next orbits
};

/// The views that the user has had, to go back and forward through as in a browser. It is apart from undo.
class ViewHistory {
public:
    static constexpr size_t capacity = 200;
    /// A free move adds the view that it leaves only if the camera had rested there for this long.
    static constexpr double rest_seconds = 0.7;

    ViewHistory() = default;
    explicit ViewHistory(const Camera& first) : views_{{first}} {}

    /// Notes a jump to a view, which drops the views ahead.
    void visit(const Viewpoint& view);
    /// Call this regularly with the current view, to note free moves such as orbiting and flying. A new lens is no
    /// move: the other views that had the old lens get it too, so that going back does not undo it.
    void follow(const Viewpoint& view, double seconds);
    /// Replaces the current view, as when a glide is stopped short of it.
    void amend(const Viewpoint& view, double seconds);

    /// Goes back for -1 and forward for 1. Empty at the end of the history.
    std::optional<Viewpoint> go(int direction);
    size_t behind() const { return current_; }
    size_t ahead() const { return views_.size() - 1 - current_; }

private:
    std::deque<Viewpoint> views_{1};
    size_t current_ = 0;
    double moved_at_ = -HUGE_VAL;
};

}  // namespace gnomon
