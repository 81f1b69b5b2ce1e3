#include "app/ui/input/mouse.h"

#include <algorithm>

#include "app/ui/kit/drawing.h"
#include "engine/render/film/regions.h"

namespace gnomon {
namespace {

using Kind = Gesture::Kind;

constexpr double speed_per_notch = 1.25;

/// The pivot is the camera's target, so it lies at the centre of the picture.
void draw_pivot(Size picture) {
    const ImVec2 middle = kit::point_of(dvec2(picture.width, picture.height) / 2.0);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddCircle(middle, kit::px(6), kit::color::shade, 0, kit::px(4));
    list->AddCircle(middle, kit::px(6), kit::color::accent, 0, kit::px(2));
}

/// Whether that point of the picture shows the camera's view, and not a light's.
bool camera_shows(const Ui& ui, const dvec2& point) {
    if (!(point.y >= 0 && point.y < ui.picture.height)) return false;
    for (const Region& region : Regions(ui.settings, ui.picture, {static_cast<uint32_t>(point.y), 1})) {
        const Tile& pixels = region.pixels;
        if (point.x >= pixels.x && point.x < pixels.x + pixels.size.width) return region.view != View::light;
    }
    return false;
}

bool is_walking(const Ui& ui) {
    return ui.workspace.travel == Travel::walking;
}

void pin_pixel(const Ui& ui, const dvec2& point) {
    if (!camera_shows(ui, point)) {
        ui.workspace.message = "The light's view cannot be probed";
        return;
    }
    ui.workspace.probe.pin = {ui.settings.camera, ui.picture, glm::uvec2(point)};
    if (ui.workspace.tab != "Sun") ui.workspace.tab = "Probe";
}

}  // namespace

void Mouse::follow(const Ui& ui) {
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton(
        "picture", kit::extent_of(ui.picture),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    kit::mark("Picture");
    if (!ImGui::IsItemActive()) end_drag(ui);
    if (!ImGui::IsMousePosValid()) return;

    const ImGuiIO& io = ImGui::GetIO();
    const dvec2 pointer = kit::pointer_position();
    if (ImGui::IsItemActivated()) start_drag(ui, pointer);
    drag_to(ui, pointer);
    if (drag_ == Kind::orbit && dragged_ && !is_walking(ui)) draw_pivot(ui.picture);
    if (io.MouseWheel != 0 && (ImGui::IsItemHovered() || ImGui::IsItemActive())) turn_wheel(ui, pointer, io.MouseWheel);
    if (ImGui::IsItemActive() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !ui.workspace.tape)
        move_pivot(ui, pointer);
}

void Mouse::start_drag(const Ui& ui, const dvec2& pointer) {
    last_pointer_ = pointer;
    dragged_ = false;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        drag_ = Kind::look;
    } else if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper)) {
        drag_ = Kind::move;
        ui.emit(Gesture{Kind::grab, pointer + 0.5});
    } else if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || keyboard_.shift()) {
        drag_ = Kind::pan;
        ui.emit(Gesture{Kind::hold, pointer + 0.5});
    } else {
        drag_ = Kind::orbit;
    }
}

void Mouse::drag_to(const Ui& ui, const dvec2& pointer) {
    const dvec2 pixels = pointer - last_pointer_;
    if (!drag_ || glm::length(pixels) <= (dragged_ ? 0 : ImGui::GetIO().MouseDragThreshold)) return;
    dragged_ = true;
    last_pointer_ = pointer;
    // A walker's eye moves only on foot, so a drag that would move it looks around.
    if (is_walking(ui) && drag_ != Kind::move) return ui.emit(Gesture{Kind::look, pixels});
    ui.emit(Gesture{*drag_, drag_ == Kind::orbit ? pixels / double{kit::ui_scale()} : pixels});
}

void Mouse::end_drag(const Ui& ui) {
    const bool is_click = drag_ == Kind::orbit && !dragged_ && !is_second_click_;
    if (is_click && ui.workspace.travel == Travel::choosing_floor) {
        tab_before_click_.clear();
        ui.emit(Gesture{Kind::stand, last_pointer_ + 0.5});
    } else if (is_click && ui.workspace.tape) {
        ui.emit(Gesture{Kind::measure, last_pointer_ + 0.5});
    } else if (is_click) {
        pin_before_click_ = ui.workspace.probe.pin;
        tab_before_click_ = ui.workspace.tab;
        pin_pixel(ui, last_pointer_);
    } else if (drag_) {
        tab_before_click_.clear();
    }
    if (drag_ == Kind::pan && !dragged_ && keyboard_.shift()) ui.emit(Gesture{Kind::focus});
    drag_.reset();
    is_second_click_ = false;
}

void Mouse::turn_wheel(const Ui& ui, const dvec2& pointer, double notches) {
    if (is_walking(ui)) {
        double& pace = ui.workspace.walk_speed;
        pace = std::clamp(pace * std::pow(speed_per_notch, notches), min_walk_speed, max_walk_speed);
        ui.workspace.message = fmt::format("Walking at {:.2f}×", pace);
        return;
    }
    if (drag_ != Kind::look) return ui.emit(Gesture{Kind::zoom, pointer + 0.5, notches});
    double& speed = ui.workspace.fly_speed;
    speed = std::clamp(speed * std::pow(speed_per_notch, notches), min_fly_speed, max_fly_speed);
}

void Mouse::move_pivot(const Ui& ui, const dvec2& pointer) {
    is_second_click_ = true;
    if (!tab_before_click_.empty()) {
        ui.workspace.probe.pin = pin_before_click_;
        ui.workspace.tab = tab_before_click_;
    }
    // A second click on the floor that was just chosen must not choose another.
    if (!is_walking(ui) && ui.workspace.travel != Travel::choosing_floor) ui.emit(Gesture{Kind::pivot, pointer + 0.5});
    if (is_walking(ui) && !tab_before_click_.empty()) ui.emit(Gesture{Kind::stand, pointer + 0.5});
}

}  // namespace gnomon
