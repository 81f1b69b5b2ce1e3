#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/present/presenter.h"
#include "app/window/frame_history.h"
#include "app/window/notices.h"
#include "engine/render/live_picture.h"

namespace gnomon {

/// What to trace on, and how its pictures reach the screen.
struct DeviceChoice {
    size_t device = 0;           ///< in `WindowState::devices`
    std::optional<Route> route;  ///< tried first; if empty, the best that works

    bool operator==(const DeviceChoice&) const = default;
};

/// What the tracer tells the panels.
struct TraceStatus {
    DeviceChoice choice;
    std::optional<Route> route;  ///< empty while no device runs
    std::vector<RouteFailure> route_failures;
    /// Under the settings as they are wished for, refusals included.
    std::vector<PassReport> passes;
    /// The last launch settings that were not refused. These are the ones in use.
    LaunchSettings launch;
    FrameReport frame;
    FrameHistory history;
};

/// Everything that outlives a device. Panels, keys and the mouse edit it; the window's loop acts on it.
struct WindowState {
    Scene scene;
    Bounds bounds;  ///< of the scene
    Settings settings;
    Camera start_camera;
    double fly_speed = 1;  ///< times the speed that suits the scene's size

    std::vector<Device> devices;
    Size picture;  ///< it lies in the window's top left corner, and may be empty
    TraceStatus status;
    Notices notices;

    bool sidebar_shown = true;
    bool guide_shown = false;
    std::string tab = "Scene";
    size_t selected_light = 0;

    // Requests, which the loop takes between frames.
    std::optional<DeviceChoice> next_device;
    bool quit = false;
};

constexpr double slowest_flight = 0.01;
constexpr double fastest_flight = 100;

/// The first kernel's refusal, or null.
inline const Refusal* refusal_among(const std::vector<PassReport>& passes) {
    for (const PassReport& pass : passes) {
        if (pass.plan.refusal) return &*pass.plan.refusal;
    }
    return nullptr;
}

}  // namespace gnomon
