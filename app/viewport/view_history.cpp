#include "app/viewport/view_history.h"

#include <tuple>

namespace gnomon {
namespace {

auto pose_of(const Camera& camera) {
    return std::tie(camera.eye, camera.target, camera.up, camera.orthographic);
}

template <class AnyCamera>
auto lens_of(AnyCamera& camera) {
    return std::tie(camera.fov, camera.aperture, camera.focus);
}

}  // namespace

void ViewHistory::visit(const Viewpoint& view) {
    moved_at_ = -HUGE_VAL;
    if (view.camera != views_[current_].camera) {
        views_.resize(current_ + 2);
        if (views_.size() > capacity) views_.pop_front();
        current_ = views_.size() - 1;
    }
    views_[current_] = view;
}

void ViewHistory::follow(const Viewpoint& view, double seconds) {
    const Camera before = views_[current_].camera;
    if (lens_of(before) != lens_of(view.camera)) {
        for (Viewpoint& each : views_) {
            if (lens_of(each.camera) == lens_of(before)) lens_of(each.camera) = lens_of(view.camera);
        }
    }
    if (pose_of(before) != pose_of(view.camera)) {
        if (seconds - moved_at_ >= rest_seconds) visit(view);
        moved_at_ = seconds;
    }
    views_[current_] = view;
}

void ViewHistory::amend(const Viewpoint& view, double seconds) {
    views_[current_] = view;
    moved_at_ = seconds;
}

std::optional<Viewpoint> ViewHistory::go(int direction) {
    if ((direction < 0 ? behind() : ahead()) == 0) return std::nullopt;
    direction < 0 ? --current_ : ++current_;
    moved_at_ = -HUGE_VAL;
    return views_[current_];
}

}  // namespace gnomon
