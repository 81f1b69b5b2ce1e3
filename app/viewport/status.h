#pragma once

#include <memory>

#include "app/present/route_failure.h"
#include "app/viewport/notices.h"
#include "app/viewport/probe_state.h"
#include "app/viewport/profile_state.h"
#include "engine/bvh/builder.h"
#include "engine/compute/device.h"
#include "engine/compute/finding.h"
#include "engine/render/film/blocker_counts.h"
#include "engine/render/session/frame_report.h"
#include "engine/render/tuning/race_result.h"
#include "engine/render/tuning/trial.h"

namespace gnomon {

/// What to trace on, and how its pictures reach the screen.
struct DeviceChoice {
    size_t device = 0;
    std::optional<Route> route;  ///< tried first; if empty, the best that works

    bool operator==(const DeviceChoice&) const = default;
};

enum class TuningRequest : uint8_t { sweep, auto_tune, cancel, keep, forget, pin, unpin, race };

/// What a sweep has measured so far.
struct SweepResults {
    struct Ranking {
        std::string kernel;
        // These are indices into `trials`.
        std::optional<size_t> best;
        std::optional<size_t> untuned;
        std::optional<size_t> chosen;
    };

    std::vector<Trial> trials;
    std::vector<Ranking> kernels;
    Size size;
};

struct BaselineStatus {
    std::optional<LaunchSettings> launch;  ///< the baseline's, if one is pinned
    bool is_racing = false;
    std::optional<RaceResult> result;  ///< empty while nothing differs from the baseline
    std::string failure;               ///< why the last change could not be raced
};

/// What became of `ViewRequest::candidate`.
struct Upload {
    std::shared_ptr<const Scene> scene;
    std::string error;  ///< empty if it fits
    std::vector<Notice> warnings;
};

/// A file of the folder that `--kernels` names.
struct FolderFile {
    std::string name;
    bool is_edited = false;  ///< whether it differs from the built-in one
    bool is_used = false;    ///< whether any kernel of the current frame is compiled from it

    bool operator==(const FolderFile&) const = default;
};

/// How things stand with the kernels that the user wrote or edited.
struct KernelStatus {
    /// The last version of the user's file that could be read. Its sliders are the ones to show.
    std::shared_ptr<const UserKernel> newest;
    /// The version that draws the picture, and the one that drew it before. Either may be null.
    std::shared_ptr<const UserKernel> running;
    std::shared_ptr<const UserKernel> earlier;
    /// Why the files as they are do not draw the picture: they cannot be read, do not compile, or were stopped.
    std::string error;
    std::vector<std::string> warnings;  ///< the compiler's, each with its file and line
    std::vector<FolderFile> folder;

    bool is_checking = false;
    std::vector<Finding> findings;          ///< of the last check of the files as they are
    std::optional<std::string> check_note;  ///< once that check has ended: what it could not look for, or empty

    bool operator==(const KernelStatus&) const = default;
};

/// The settings with the versions of the user's kernel that run. If none does, the shaded view takes its place.
inline Settings with_running_kernel(Settings settings, const KernelStatus& kernels) {
    settings.kernel.source = kernels.running;
    settings.kernel.earlier_source = kernels.earlier;
    if (kernels.running) return settings;
    if (is_users(settings.view)) settings.view = View::shaded;
    if (settings.compare && is_users(*settings.compare)) settings.compare.reset();
    return settings;
}

/// How things stand on the device. The interface gets a copy, so the large parts are shared.
struct ViewStatus {
    DeviceChoice choice;
    uint64_t switches = 0;       ///< how many switches of device or route were tried
    std::optional<Route> route;  ///< empty while no device runs
    std::vector<RouteFailure> route_failures;
    std::vector<PassReport> passes;   ///< under the requested settings, refusals included
    std::vector<PassReport> running;  ///< under the settings that are in use
    LaunchSettings launch;            ///< the settings in use: the last that were not refused
    Traversal traversal = Traversal::bvh;
    KernelStatus kernels;
    Builder tree_by = Builder::host;
    double build_ms = 0;
    bool expects_better_tree = false;
    FrameReport frame;
    Upload upload;
    std::shared_ptr<const ProfileResult> profile;  ///< null unless one is asked for, and is up to date

    bool is_tuned = false;                 ///< whether the device runs with what tuning found
    std::optional<double> sweep_progress;  ///< while a sweep runs
    std::shared_ptr<const SweepResults> sweep = std::make_shared<SweepResults>();
    BaselineStatus baseline;

    uint64_t opened = 0;  ///< the `ViewRequest::opened` that `blockers` and `probe` number their objects by
    BlockerCounts blockers;
    std::shared_ptr<const ProbeResult> probe = std::make_shared<ProbeResult>();
};

/// What has happened on the render thread since the interface last looked.
struct ViewEvents {
    std::vector<Notice> notices;
    std::optional<std::string> message;  ///< for the status bar
    /// The kernel that Auto-tune has finished with, and its choice. The name is empty if it tuned all.
    std::optional<std::pair<std::string, KernelChoice>> tuned;

    bool empty() const { return notices.empty() && !message && !tuned; }
};

/// The first item with that name, or null.
template <class Item>
const Item* find_named(const std::vector<Item>& items, std::string Item::*field, std::string_view name) {
    for (const Item& item : items) {
        if (item.*field == name) return &item;
    }
    return nullptr;
}

}  // namespace gnomon
