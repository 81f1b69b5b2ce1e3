#include "app/window/navigator.h"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "app/panels/kit/drawing.h"
#include "app/window/actions.h"
#include "app/window/camera_controls.h"

namespace gnomon {
namespace {

constexpr double orbit_degrees_per_point = 0.3;
/// Looking around turns the view by this many fields of view as the pointer crosses the picture's height.
constexpr double look_gain = 2;
constexpr double zoom_per_notch = 0.85;
constexpr double speed_per_notch = 1.25;
constexpr double scene_sizes_per_second = 0.15;
constexpr double shift_boost = 4;
/// A tap too short for any frame to see still flies this long, and a stall never flies longer than that.
constexpr double shortest_flight = 1.0 / 60;
constexpr double longest_flight = 0.25;

/// The pivot is the camera's target, so it lies in the middle.
void draw_pivot(Size picture) {
    const ImVec2 middle(static_cast<float>(picture.width) / 2, static_cast<float>(picture.height) / 2);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddCircle(middle, kit::px(6), kit::color::shade, 0, kit::px(4));
    list->AddCircle(middle, kit::px(6), kit::color::accent, 0, kit::px(2));
}

}  // namespace

Navigator::Navigator(WindowState& state, Tracer& tracer, const Keyboard& keyboard)
    : state_(state), tracer_(tracer), keyboard_(keyboard) {}

void Navigator::follow_mouse() {
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton(
        "picture", kit::extent_of(state_.picture),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    kit::mark("Picture");
    if (!ImGui::IsItemActive()) end_drag();
    if (!ImGui::IsMousePosValid()) return;

    const ImGuiIO& io = ImGui::GetIO();
    const dvec2 pointer(io.MousePos.x, io.MousePos.y);
    if (ImGui::IsItemActivated()) start_drag(pointer);
    if (drag_ != Drag::none) drag_to(pointer);
    if (drag_ == Drag::orbit && dragged_) draw_pivot(state_.picture);
    if (io.MouseWheel != 0 && (ImGui::IsItemHovered() || ImGui::IsItemActive())) turn_wheel(pointer, io.MouseWheel);
    if (ImGui::IsItemActive() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) move_pivot(pointer);
}

void Navigator::end_drag() {
    if (drag_ == Drag::orbit && !dragged_ && !is_second_click_) {
        pin_before_click_ = state_.probe.pin;
        tab_before_click_ = state_.tab;
        pin_pixel(state_, last_pointer_);
    } else if (drag_ != Drag::none) {
        tab_before_click_.clear();
    }
    if (drag_ == Drag::pan && !dragged_ && keyboard_.shift()) {
        state_.settings.camera.focus = pan_depth_;
        state_.message = fmt::format("Focused {:.4g} ahead", pan_depth_);
    }
    drag_ = Drag::none;
    is_second_click_ = false;
}

void Navigator::move_pivot(const dvec2& pointer) {
    is_second_click_ = true;
    if (!tab_before_click_.empty()) {
        state_.probe.pin = pin_before_click_;
        state_.tab = tab_before_click_;
    }
    Camera camera = state_.settings.camera;
    camera.target = tracer_.pick(pointer + 0.5).value_or(camera.target);
    set_camera(camera);
}

void Navigator::fly() {
    const double now = glfwGetTime();
    double seconds = std::min(now - flown_until_, longest_flight);
    if (!is_flying()) {
        flight_ = keyboard_.flight();
        seconds = shortest_flight;
    }
    if (is_flying()) {
        const double speed =
            scene_sizes_per_second * size_of(state_.bounds) * state_.fly_speed * (keyboard_.shift() ? shift_boost : 1);
        set_camera(flown(state_.settings.camera, speed * seconds * glm::normalize(flight_)));
    }
    flight_ = keyboard_.flight();
    flown_until_ = now;
}

void Navigator::grab(const dvec2& pointer) {
    const std::optional<SurfaceHit> surface_hit = tracer_.hit_at(pointer + 0.5);
    state_.selected = surface_hit ? surface_hit->object : std::nullopt;
    if (!surface_hit || !surface_hit->object) return;
    drag_ = Drag::move;
    pan_depth_ = depth_of(state_.settings.camera, surface_hit->position);
    state_.tab = "Objects";
}

void Navigator::start_drag(const dvec2& pointer) {
    last_pointer_ = pointer;
    dragged_ = false;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        drag_ = Drag::look;
    } else if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper)) {
        grab(pointer);
    } else if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || keyboard_.shift()) {
        drag_ = Drag::pan;
        pan_depth_ = depth_of(state_.settings.camera, anchor_under(pointer));
    } else {
        drag_ = Drag::orbit;
    }
}

void Navigator::drag_to(const dvec2& pointer) {
    const dvec2 pixels = pointer - last_pointer_;
    if (glm::length(pixels) <= (dragged_ ? 0 : ImGui::GetIO().MouseDragThreshold)) return;
    dragged_ = true;
    last_pointer_ = pointer;

    const Camera& camera = state_.settings.camera;
    const auto turn = [&](double degrees_per_pixel) {
        return Bearing{pixels.x * degrees_per_pixel, -pixels.y * degrees_per_pixel};
    };
    switch (drag_) {
        case Drag::orbit: set_camera(orbited(camera, turn(orbit_degrees_per_point / kit::ui_scale()))); break;
        case Drag::look: set_camera(turned(camera, turn(look_gain * camera.fov / state_.picture.height))); break;
        case Drag::pan: set_camera(panned(camera, state_.picture, pixels, pan_depth_)); break;
        case Drag::move:
            if (!state_.selected) break;
            // It moves against the way that the camera would, to pan by as much.
            move_object(state_, *state_.selected,
                        state_.scene.objects.at(*state_.selected).offset + camera.eye -
                            panned(camera, state_.picture, pixels, pan_depth_).eye);
            break;
        case Drag::none: break;
    }
}

void Navigator::turn_wheel(const dvec2& pointer, double notches) {
    if (drag_ == Drag::look) {
        state_.fly_speed =
            std::clamp(state_.fly_speed * std::pow(speed_per_notch, notches), slowest_flight, fastest_flight);
    } else {
        const dvec3 anchor = anchor_under(pointer);
        set_camera(zoomed(state_.settings.camera, anchor, std::pow(zoom_per_notch, notches), size_of(state_.bounds)));
    }
}

dvec3 Navigator::anchor_under(const dvec2& pointer) {
    const dvec2 centre = pointer + 0.5;
    if (const std::optional<dvec3> surface = tracer_.pick(centre)) return *surface;
    const Camera& camera = state_.settings.camera;
    const dvec3 direction = direction_through(camera, state_.picture, centre);
    return camera.eye + direction * (depth_of(camera, camera.target) / glm::dot(direction, axes_of(camera).forward));
}

void Navigator::set_camera(const Camera& camera) {
    if (is_usable(camera)) state_.settings.camera = camera;
}

}  // namespace gnomon
