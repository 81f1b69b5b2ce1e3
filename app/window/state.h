#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/present/presenter.h"
#include "app/window/file_state.h"
#include "app/window/frame_history.h"
#include "app/window/notices.h"
#include "app/window/probe_state.h"
#include "app/window/question.h"
#include "app/window/tuning_state.h"
#include "engine/document/history.h"
#include "engine/document/stored.h"
#include "engine/render/session/live_picture.h"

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
    /// As they run.
    std::vector<PassReport> running;
    /// The last launch settings that were not refused. These are the ones in use.
    LaunchSettings launch;
    Traversal traversal = Traversal::bvh;
    std::string kernel_error;  ///< why the kernels of the watched folder do not run
    Builder tree_by = Builder::host;
    double build_ms = 0;
    bool expects_better_tree = false;
    FrameReport frame;
    BlockerCounts blockers;
    FrameHistory history;
};

/// Everything that outlives a device. Panels, keys and the mouse edit it; the window's loop acts on it.
struct WindowState : Document {
    History history;
    Stored stored;
    bool is_unsaved = false;   ///< as of the last step in `history`
    uint64_t scene_edits = 0;  ///< counts up whenever `scene` would give another picture
    Bounds bounds;             ///< of the scene
    Camera start_camera;
    double fly_speed = 1;  ///< times the speed that suits the scene's size

    std::vector<Device> devices;
    dvec2 pointer{0};  ///< where it last was, in the window's pixels
    Size picture;      ///< it lies in the window's top left corner, and may be empty
    TraceStatus status;
    Notices notices;
    std::string message;  ///< in the status bar, until the next press
    TuningState tuning;
    ProbeState probe;

    Builder builder = Builder::automatic;
    std::optional<uint32_t> selected;  ///< an object
    size_t selected_material = 0;      ///< among that object's
    std::string object_filter;
    FileState files;
    std::string scene_path;  ///< where the scene is saved
    std::optional<Question> question;

    bool sidebar_shown = true;
    bool guide_shown = false;
    std::string tab = "Scene";
    bool legend_shown = true;

    // Requests, which the loop takes between frames.
    std::optional<DeviceChoice> next_device;
    bool quit = false;
};

constexpr double slowest_flight = 0.01;
constexpr double fastest_flight = 100;

/// The first item with that name, or null.
template <class Item>
const Item* find_named(const std::vector<Item>& items, std::string Item::*field, std::string_view name) {
    for (const Item& item : items) {
        if (item.*field == name) return &item;
    }
    return nullptr;
}

}  // namespace gnomon
