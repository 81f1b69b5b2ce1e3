#include "app/viewer/navigator.h"

#include <algorithm>
#include <utility>

#include "app/viewer/glide.h"
#include "app/viewport/camera_controls.h"
#include "engine/scene/framing.h"
#include "engine/scene/measures.h"
#include "engine/scene/units.h"
#include "engine/support/futures.h"

namespace gnomon {
namespace {

using Kind = Gesture::Kind;

/// Looking around turns the view by this many fields of view as the pointer crosses the picture's height.
constexpr double look_gain = 2;
constexpr double zoom_per_notch = 0.85;
constexpr double scene_sizes_per_second = 0.15;
constexpr double shift_boost = 4;
/// The measuring tape snaps to a triangle's corner that lies within this fraction of the picture's height.
constexpr double snap_fraction = 0.012;
/// The range of one flight step, in seconds. A key tap too short for any frame to see still flies for the minimum, and
/// a stalled frame flies for no more than the maximum.
constexpr double min_flight_step_seconds = 1.0 / 60;
constexpr double max_flight_step_seconds = 0.25;

bool needs_pick(Kind kind) {
    return kind == Kind::hold || kind == Kind::grab || kind == Kind::pivot || kind == Kind::zoom || kind == Kind::aim ||
           kind == Kind::measure || kind == Kind::add_light;
}

Bearing turn_by(const dvec2& pixels, double degrees_per_pixel) {
    return {pixels.x * degrees_per_pixel, -pixels.y * degrees_per_pixel};
}

}  // namespace

void Navigator::add(const Gesture& gesture) {
    step();
    // Consecutive aim, zoom or move gestures are coalesced into one query, so that a slow device keeps up.
    Gesture* last = queue_.size() > 1 ? std::get_if<Gesture>(&queue_.back()) : nullptr;
    const bool repeats = last != nullptr && last->kind == gesture.kind && last->light == gesture.light;
    if (repeats && gesture.kind == Kind::aim) {
        *last = gesture;
    } else if (repeats && gesture.kind == Kind::zoom) {
        *last = {Kind::zoom, gesture.point, last->amount + gesture.amount};
    } else if (repeats && gesture.kind == Kind::move) {
        last->point += gesture.point;
    } else {
        queue_.emplace_back(gesture);
    }
    step();
}

void Navigator::then(std::function<void()> action) {
    queue_.emplace_back(std::move(action));
    step();
}

bool Navigator::has_pending_edit() const {
    return std::any_of(queue_.begin(), queue_.end(), [](const auto& each) {
        const Gesture* gesture = std::get_if<Gesture>(&each);
        return gesture != nullptr && (gesture->kind == Kind::move || gesture->kind == Kind::aim ||
                                      gesture->kind == Kind::focus || gesture->kind == Kind::add_light);
    });
}

void Navigator::step() {
    if (std::exchange(opened_, state_.files.opened) != state_.files.opened) {
        std::erase_if(queue_, [](const auto& each) { return std::holds_alternative<Gesture>(each); });
        pick_ = {};
        drag_rays_ = {};
        drag_ = {.is_free = true};
    }
    while (!queue_.empty()) {
        const auto next = queue_.front();
        const Gesture* gesture = std::get_if<Gesture>(&next);
        if (gesture != nullptr && needs_pick(gesture->kind) && !pick_.valid()) pick_ = picker_(gesture->point);
        if (pick_.valid() && !is_ready(pick_)) return;
        if (gesture != nullptr && gesture->kind == Kind::move && !drag_rays_.valid())
            drag_rays_ = drag_over_surface(gesture->point);
        if (drag_rays_.valid() && !is_ready(drag_rays_)) return;
        queue_.pop_front();
        if (drag_rays_.valid()) {
            if (const std::function<void()> apply = drag_rays_.get()) apply();
        } else if (gesture != nullptr) {
            execute(*gesture, pick_.valid() ? pick_.get() : std::nullopt);
        } else {
            std::get<std::function<void()>>(next)();
        }
    }
}

void Navigator::execute(const Gesture& gesture, const std::optional<SurfaceHit>& hit) {
    const Size picture = state_.picture;
    if (picture.area() == 0) return;
    const dvec2& point = gesture.point;
    Camera camera = state_.editor.settings().camera;
    if (gesture.kind == Kind::orbit || gesture.kind == Kind::look) {
        camera = levelled(camera, state_.editor.settings().lighting.zenith);
        if (std::exchange(state_.workspace.returns_to_perspective, false) && camera.is_orthographic())
            camera = with_other_projection(camera);
    }
    const bool is_walking = state_.workspace.travel == Travel::walking;
    switch (gesture.kind) {
        case Kind::orbit:
            camera = (is_walking ? turned : orbited)(camera, turn_by(point, orbit_degrees_per_point));
            break;
        case Kind::look: camera = turned(camera, turn_by(point, look_gain * camera.fov / picture.height)); break;
        case Kind::pan: camera = panned(camera, picture, point, held_depth_); break;
        case Kind::move: drag_across_picture(point); break;
        case Kind::hold: held_depth_ = depth_of(camera, anchor_at(point, hit)); break;
        case Kind::grab: grab(hit); break;
        case Kind::grab_selection: start_drag(Projection(camera, picture).unproject(point, gesture.amount)); break;
        case Kind::stand: walk_.stand_at(point); break;
        case Kind::focus:
            camera.focus = held_depth_;
            state_.workspace.message = fmt::format(
                "Focused {} ahead", length_text(held_depth_, unit_of(state_.editor.scene(), state_.editor.settings())));
            break;
        case Kind::pivot: camera.target = hit ? hit->position : camera.target; break;
        case Kind::zoom:
            camera = zoomed(camera, anchor_at(point, hit), std::pow(zoom_per_notch, gesture.amount),
                            size_of(state_.editor.bounds()));
            break;
        case Kind::measure: measure(point, hit); break;
        case Kind::add_light: add_light(static_cast<LightKind>(gesture.light), point, hit); break;
        case Kind::aim:
            aim_light(gesture.light,
                      hit ? hit->position : Projection(camera, picture).unproject(point, gesture.amount));
            break;
    }
    state_.set_camera(camera);
}

dvec3 Navigator::anchor_at(const dvec2& point, const std::optional<SurfaceHit>& hit) const {
    const Camera& camera = state_.editor.settings().camera;
    return hit ? hit->position : Projection(camera, state_.picture).unproject(point, depth_of(camera, camera.target));
}

void Navigator::grab(const std::optional<SurfaceHit>& hit) {
    Selection& selection = state_.workspace.selection;
    if (!hit || !hit->object) return selection.clear();
    // Grabbing an object that is already selected moves the whole selection.
    if (!selection.has(*hit->object)) selection.set({*hit->object});
    state_.workspace.properties_shown = true;
    start_drag(hit->position);
    // The Sun tab stays open, so that the user can watch a study's map while dragging an object.
    if (state_.workspace.tab != "Sun") state_.workspace.tab = "Objects";
}

void Navigator::start_drag(const dvec3& point) {
    held_depth_ = depth_of(state_.editor.settings().camera, point);
    drag_ = {point, state_.ground_height()};
}

PendingRays Navigator::drag_over_surface(const dvec2& pixels) {
    const std::span<const uint32_t> objects = state_.workspace.selection.objects();
    if (drag_.is_free || objects.empty() || state_.picture.area() == 0) return {};
    const Scene& scene = state_.editor.scene();
    const Settings& settings = state_.editor.settings();
    const Axes axes = world_axes(settings.lighting.zenith);
    const dmat4 to_axes(glm::transpose(dmat3(axes.right, axes.up, axes.forward)));
    const Bounds box = drag_.surface ? Bounds() : bounds_under(to_axes, scene, Pose(scene), objects);
    const dvec3 point = dragged_horizontally(drag_.point, pixels, settings.camera, state_.picture, axes.up);
    RayFilter filter{.up = axes.up, .ground = drag_.ground, .ignored = {objects.begin(), objects.end()}};
    return rays_(std::move(filter), [this, before = drag_, axes, box, point, pixels](const RayCaster& cast) {
        Drag after{point, before.ground, before.surface ? before.surface : SurfaceDrag::start(axes, box, cast)};
        after.is_free = !after.surface;
        const dvec3 step = after.surface ? after.surface->move(point - before.point, cast) : dvec3(0);
        return [this, after, step, pixels] {
            drag_ = after;
            after.is_free ? drag_across_picture(pixels) : move_selection(step);
        };
    });
}

void Navigator::drag_across_picture(const dvec2& pixels) {
    const Camera& camera = state_.editor.settings().camera;
    // The objects move opposite to the way that the camera would move to pan by the same pixels.
    move_selection(camera.eye - panned(camera, state_.picture, pixels, held_depth_).eye);
}

void Navigator::move_selection(const dvec3& step) {
    state_.editor.apply(
        state_.workspace.selection.edit(state_.editor.scene(), [&](Object& object) { object.offset += step; }));
}

void Navigator::measure(const dvec2& point, const std::optional<SurfaceHit>& hit) {
    Workspace& workspace = state_.workspace;
    if (!hit || !workspace.tape) {
        workspace.message = "There is nothing to measure from there";
        return;
    }
    const Projection projection(state_.editor.settings().camera, state_.picture);
    dvec3 end = hit->position;
    double nearest = snap_fraction * state_.picture.height;
    for (size_t i = 0; hit->corners && i < hit->corners->size(); ++i) {
        const std::optional<dvec2> place = projection.project_if_visible((*hit->corners)[i]);
        if (!place || glm::distance(*place, point) >= nearest) continue;
        nearest = glm::distance(*place, point);
        end = (*hit->corners)[i];
    }
    if (workspace.tape->size() == 2) workspace.tape->clear();
    workspace.tape->push_back(end);
}

/// The new light floats clear of surfaces, on the ray from the eye through `point`.
void Navigator::add_light(LightKind kind, const dvec2& point, const std::optional<SurfaceHit>& hit) {
    const Settings& settings = state_.editor.settings();
    const Projection projection(settings.camera, state_.picture);
    const dvec3 aim = projection.unproject(dvec2(state_.picture.width, state_.picture.height) / 2.0, held_depth_);
    const double clearance = std::min(0.25 * held_depth_, 0.3 * height_at(settings.camera, held_depth_));
    const double depth = std::min(held_depth_, hit ? projection.depth_of(hit->position) : HUGE_VAL);
    const dvec3 position = projection.unproject(point, std::max(depth - clearance, 0.6 * depth));
    const dvec3 half(0.8 * glm::distance(position, aim));
    Light light = default_light(kind, {aim - half, aim + half}, settings.lighting.zenith, position);
    light.intensity /= std::exp2(settings.look.exposure);
    const std::string name = light.name;
    for (int number = 2; find_named(settings.lighting.lights, &Light::name, light.name) != nullptr; ++number)
        light.name = fmt::format("{} {}", name, number);
    state_.editor.change([&](Settings& changed) {
        changed.light = changed.lighting.lights.size();
        changed.lighting.lights.push_back(light);
    });
}

void Navigator::aim_light(size_t index, const dvec3& target) {
    const Settings& settings = state_.editor.settings();
    if (index >= settings.lighting.lights.size()) return;
    Light light = settings.lighting.lights[index];
    if (light.kind == LightKind::sun) return;  // the list of lights changed while the gesture waited
    const double distance = glm::distance(target, light.position);
    if (!std::isnormal(distance)) return;
    light.direction = (target - light.position) / distance;
    state_.workspace.aim_distances[index] = distance;
    state_.editor.change([&](Settings& changed) { changed.lighting.lights[index] = light; });
}

void Navigator::fly(const dvec3& heading, bool is_fast) {
    const double seconds =
        is_flying() ? std::min(since_flown_.ms() / 1000, max_flight_step_seconds) : min_flight_step_seconds;
    if (!is_flying()) flight_ = heading;
    if (is_flying()) stop_glide(state_);
    if (state_.workspace.travel == Travel::walking) {
        walk_.walk(flight_, is_fast, seconds);
    } else if (is_flying()) {
        const double speed = scene_sizes_per_second * size_of(state_.editor.bounds()) * state_.workspace.fly_speed *
                             (is_fast ? shift_boost : 1);
        const Settings& settings = state_.editor.settings();
        state_.set_camera(
            flown(levelled(settings.camera, settings.lighting.zenith), speed * seconds * glm::normalize(flight_)));
    }
    flight_ = heading;
    since_flown_ = {};
}

}  // namespace gnomon
