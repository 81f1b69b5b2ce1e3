#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "app/present/presenter.h"
#include "engine/bvh/tree_keeper.h"
#include "engine/compute/isolation.h"
#include "engine/document/document.h"
#include "engine/formats/load.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

struct ViewerOptions {
    std::vector<Device> devices;
    std::vector<Device> candidates;              ///< the window starts on the first whose kernels compile
    std::function<void(std::string_view)> warn;  ///< called for each candidate whose kernels do not compile
    std::optional<Route> route;                  ///< tried first
    Builder builder = Builder::automatic;
    Instancing instancing = Instancing::automatic;
    bool plays = false;        ///< whether the scene's clip plays from the start
    bool up_is_known = false;  ///< whether an option has said which way is up
    std::optional<Size> size;  ///< of the picture, in pixels
    /// If given, traces this many full-size frames without idling, and ends.
    std::optional<uint32_t> frames;
    std::filesystem::path screenshot;  ///< if given, the whole window is saved there at the end
    Stopwatch since_start;
    MacroChoices macros;
    Isolation isolation;
    std::filesystem::path kernels;  ///< if given, kernels are read from this folder, and again when a file changes
};

/// The window's state and timings when it closed.
struct ViewerOutcome {
    std::string device;
    Route route = Route::copy;
    std::vector<RouteFailure> route_failures;
    Size size;                  ///< of the picture
    double frame_ms = 0;        ///< the median over full-size frames
    double first_frame_ms = 0;  ///< from the start until the window had its first picture
    uint64_t frames = 0;
    Settings settings;
};

/// Opens the window, and calls `report` when it closes. It then returns, or ends the process if the device does not
/// come to rest. Throws an `Error` if it cannot start.
void run_viewer(Document document, const ViewerOptions& options,
                const std::function<void(const ViewerOutcome&)>& report);

}  // namespace gnomon
