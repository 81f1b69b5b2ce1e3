#include "app/viewer/walk.h"

#include <algorithm>

#include "app/viewer/glide.h"
#include "app/viewport/camera_controls.h"
#include "engine/scene/file_settings.h"
#include "engine/scene/units.h"
#include "engine/support/futures.h"

namespace gnomon {
namespace {

constexpr double running_boost = 3;
/// A stalled frame walks for no longer than this.
constexpr double max_walk_seconds = 0.25;
// In metres.
constexpr double max_starting_height = 3;
constexpr double pivot_distance = 3;

/// The way that the camera faces, even if it looks straight down.
dvec3 level_forward(const Camera& camera, const dvec3& up) {
    return direction_of({bearing_of(axes_of(levelled(camera, up)).forward, up).azimuth, 0}, up);
}

}  // namespace

WalkSpace Walk::space() const {
    const Editor& editor = state_.editor;
    return {glm::normalize(editor.settings().lighting.zenith),
            metre_in(unit_of(editor.scene(), editor.settings()), state_.opened_bounds)};
}

void Walk::post(RayJob job) {
    jumps_ = state_.jumps;
    job_ = rays_({.up = space().up, .ground = state_.ground_height(), .ignores_doors = true}, std::move(job));
}

void Walk::arrive(const Walker& walker, const dvec3& forward) {
    const double metre = walker.space().metre;
    Camera camera = state_.editor.settings().camera;
    camera.eye = walker.eye();
    camera.target = camera.eye + pivot_distance * metre * forward;
    camera.up = state_.editor.settings().lighting.zenith;
    camera.near_clip = camera.orthographic = 0;
    glide_to(state_, {camera, true});
    walker_ = walker;
    jumps_ = state_.jumps;
    state_.workspace.offers_walk = false;
    state_.workspace.message = "W, A, S and D walk, a drag looks around, and V flies again";
    if (unit_of(state_.editor.scene(), state_.editor.settings()) == Unit::unknown)
        state_.workspace.message = fmt::format("A length of {} is taken for a metre. The Scene tab sets the unit",
                                               length_text(metre, Unit::unknown));
}

void Walk::toggle() {
    if (std::exchange(state_.workspace.travel, Travel::flying) != Travel::flying) return;
    requests_.emplace_back([this] {
        post([this, where = space(), camera = state_.editor.settings().camera](const RayCaster& cast) {
            const QueryHit below =
                cast(std::vector{QueryRay{camera.eye, -where.up, max_starting_height * where.metre}})[0];
            std::optional<Walker> walker;
            if (glm::dot(below.normal, where.up) > body::min_slope_cosine && !camera.is_orthographic())
                walker = Walker::standing_at(where, camera.eye - below.distance * where.up, cast);
            return [this, walker, forward = level_forward(camera, where.up)] {
                if (walker) return arrive(*walker, forward);
                state_.workspace.travel = Travel::choosing_floor;
            };
        });
    });
}

void Walk::stand_at(const dvec2& point) {
    if (state_.picture.area() == 0) return;
    const Camera camera = state_.editor.settings().camera;
    const Sightline line = sightline_through(camera, state_.picture, point);
    const auto job = [this, where = space(), camera, line](const RayCaster& cast) -> std::function<void()> {
        const auto refuse = [this](const char* why) { return [this, why] { state_.workspace.message = why; }; };
        const QueryRay ray{line.origin + line.start * line.direction, line.direction, line.end - line.start};
        const QueryHit hit = ray.length > 0 ? cast({&ray, 1})[0] : QueryHit();
        if (glm::dot(hit.normal, where.up) < body::min_slope_cosine) return refuse("That is no floor to stand on");
        // A point at the very foot of a wall is moved to the side from which it was seen.
        const double distance = std::max(hit.distance - 0.02 * where.metre, 0.0);
        const std::optional<Walker> walker = Walker::standing_at(where, ray.origin + distance * ray.direction, cast);
        if (!walker) return refuse("There is no room to stand there");
        return [this, walker, forward = level_forward(camera, where.up)] { arrive(*walker, forward); };
    };
    requests_.emplace_back([this, job] { post(job); });
}

void Walk::go_inside() {
    // Here doors close a room, and the ground is no part of the model.
    requests_.emplace_back([this] {
        jumps_ = state_.jumps;
        job_ = rays_({}, [this, where = space(), bounds = state_.editor.bounds()](const RayCaster& cast) {
            const std::optional<Interior> interior = find_interior(where, bounds, cast);
            const std::optional<Walker> walker =
                interior ? Walker::standing_at(where, interior->floor, cast) : std::nullopt;
            return [this, interior, walker] {
                if (walker) return arrive(*walker, interior->heading);
                state_.workspace.message = "No room was found in this model. Press V, and click a floor";
            };
        });
    });
}

void Walk::walk(const dvec3& heading, bool is_fast, double seconds) {
    seconds = std::min(seconds, max_walk_seconds - way_seconds_);
    if ((heading.x == 0 && heading.z == 0) || seconds <= 0) return;
    const dvec3 up = space().up;
    const dvec3 forward = level_forward(state_.editor.settings().camera, up);
    const double speed = body::speed * state_.workspace.walk_speed * (is_fast ? running_boost : 1);
    way_ += speed * seconds * glm::normalize(heading.x * glm::cross(forward, up) + heading.z * forward);
    way_seconds_ += seconds;
}

bool Walk::wants_step() const {
    return walker_ && !state_.files.loading && (way_ != dvec3(0) || !walker_->is_at_rest());
}

void Walk::post_step() {
    const double elapsed = since_step_ ? since_step_->ms() / 1000 : 0;
    const double seconds = std::clamp(std::max(elapsed, way_seconds_), 1e-3, max_walk_seconds);
    since_step_.emplace();
    post([this, before = *walker_, velocity = way_ / seconds, seconds](const RayCaster& cast) {
        Walker after = before;
        after.advance(velocity, seconds, cast);
        return [this, from = before.eye(), after] {
            Camera camera = state_.editor.settings().camera;
            if (!walker_ || state_.workspace.travel != Travel::walking || camera.eye != from) return;
            walker_ = after;
            camera.target += after.eye() - camera.eye;
            camera.eye = after.eye();
            state_.set_camera(camera);
        };
    });
    way_ = dvec3(0);
    way_seconds_ = 0;
}

void Walk::follow_camera_and_scene() {
    const Camera& camera = state_.editor.settings().camera;
    Travel& travel = state_.workspace.travel;
    if (travel == Travel::walking && (!walker_ || jumps_ != state_.jumps || walker_->space() != space())) {
        walker_.emplace(space(), camera.eye);
        if (!job_.valid()) jumps_ = state_.jumps;
    }
    if (travel == Travel::walking && (walker_->eye() != camera.eye || camera.is_orthographic()))
        travel = Travel::flying;
    if (travel != Travel::walking) {
        walker_.reset();
        way_ = dvec3(0);
        way_seconds_ = 0;
    }
    if (!walker_ || job_.valid()) return;
    const std::optional<double> ground = state_.ground_height();
    if (changes_ != state_.editor.changes() || ground_ != ground) walker_->wake();
    changes_ = state_.editor.changes();
    ground_ = ground;
}

void Walk::survey() {
    const Editor& editor = state_.editor;
    const std::pair subject(state_.files.documents, space());
    if (surveyed_ == subject || survey_.valid() || state_.status.opened != state_.files.opened ||
        state_.status.frame.size.area() == 0)
        return;
    surveyed_ = subject;
    state_.workspace.offers_walk = false;
    const Bounds& bounds = editor.bounds();
    const dvec3& eye = editor.settings().camera.eye;
    const bool starts_inside = editor.scene().stated->camera && glm::clamp(eye, bounds.min, bounds.max) == eye;
    if (editor.scene().geometry->triangles.empty() || starts_inside) return;
    survey_ = rays_({}, [this, subject, bounds](const RayCaster& cast) {
        const std::optional<Interior> interior = find_interior(subject.second, bounds, cast);
        return [this, subject, offers = interior && interior->is_most_of_model()] {
            state_.workspace.offers_walk =
                offers && subject.first == state_.files.documents && state_.workspace.travel == Travel::flying;
        };
    });
}

bool Walk::step() {
    const bool has_surveyed = survey_.valid() && is_ready(survey_);
    if (const std::function<void()> apply = has_surveyed ? survey_.get() : nullptr) apply();
    const bool has_stepped = job_.valid() && is_ready(job_);
    if (has_stepped) {
        const std::function<void()> apply = job_.get();
        // A device that fails ends the walk, and a result is stale if the camera has jumped since it was asked for.
        if (!apply && !state_.files.loading) state_.workspace.travel = Travel::flying;
        if (apply && jumps_ == state_.jumps) apply();
    }
    if (state_.workspace.invites_walks) survey();
    follow_camera_and_scene();
    const bool has_request = !job_.valid() && !requests_.empty();
    if (has_request) {
        requests_.front()();
        requests_.pop_front();
    } else if (!job_.valid()) {
        wants_step() ? post_step() : since_step_.reset();
    }
    return has_surveyed || has_stepped || has_request;
}

}  // namespace gnomon
