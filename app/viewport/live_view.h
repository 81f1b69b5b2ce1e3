#pragma once

#include <chrono>
#include <memory>
#include <utility>

#include "app/present/presenter.h"
#include "app/viewport/edited_kernels.h"
#include "app/viewport/ray_caster.h"
#include "app/viewport/request.h"
#include "app/viewport/status.h"
#include "app/viewport/tuner.h"
#include "engine/compute/isolation.h"

namespace gnomon {

/// Owns everything that is bound to a device, and keeps its picture in step with the window's requests. It can drop
/// and rebuild all of that at any time. It knows nothing of threads, but its GL context must be current in every call.
class LiveView {
public:
    struct Config {
        GLFWwindow* gl = nullptr;
        std::vector<Device> devices;
        std::filesystem::path kernels;  ///< a folder to watch, if any
        MacroChoices macros;
        Isolation isolation;  ///< for a device that runs kernels which the user wrote or edited
        /// Reads a route's test picture in the window's GL context. `RenderThread` calls it on the interface thread.
        PictureReader read_in_window;
        /// Is called with a description of each piece of work that may take long, before that work starts.
        std::function<void(std::string)> announce = [](auto) {};
        /// Is called when the view starts work that no request caused, such as reloading kernels.
        std::function<void()> on_own_work = [] {};
        /// What the newest request says of the user's kernel, even if `set_request` has not been given it yet.
        std::function<KernelSettings()> newest_kernel;
    };

    /// No device runs until `open`.
    explicit LiveView(Config config);
    ~LiveView();
    LiveView(const LiveView&) = delete;
    LiveView& operator=(const LiveView&) = delete;

    void set_request(ViewRequest request);

    /// Opens a device and a route. If this throws, the previous device keeps running.
    void open(const DeviceChoice& choice);
    /// Like `open`, but a failure becomes a notice.
    void switch_to(const DeviceChoice& choice);
    void tune(TuningRequest command, const SweepConfig& config);
    /// The surface under a point of the picture.
    std::optional<SurfaceHit> pick(const Camera& camera, Size picture, const dvec2& point);
    /// Runs the job over the scene of the last request, and returns what it returns, or nothing if that fails.
    std::function<void()> cast(const RayFilter& filter, const RayJob& job);
    /// Gives `work` the renderer, with the scene of the last request. A failure becomes a notice with that title.
    bool with_renderer(std::string_view title, const std::function<void(Renderer&)>& work);
    void notify(Notice notice) { events_.notices.push_back(std::move(notice)); }

    /// Does a little work on the picture, the probe and the sweep, and says whether there is more. Failures become
    /// notices.
    bool step();
    /// Traces one whole frame with exactly the requested settings, or throws.
    void full_frame();
    /// In how many seconds `step` should poll the kernel files or the host's BVH build again. Empty if there is nothing
    /// to poll.
    std::optional<double> poll_interval() const;

    const ViewStatus& status() const { return status_; }
    ViewEvents take_events() { return std::exchange(events_, {}); }
    /// Returns the texture if there is a new picture, which fills its corner up to the size in `ViewStatus::frame`. The
    /// next call on the view must be `mark_source_read`, once GL has finished reading the texture.
    std::optional<PictureSource> take_picture();
    void mark_source_read();

private:
    struct DeviceState;
    /// What a frame was asked to show.
    struct Job {
        Settings settings;
        Size picture;

        bool operator==(const Job&) const = default;
    };

    enum class Attempt : uint8_t { done, retry, failed };

    /// What a failure of the user's own kernel says about the version that draws.
    enum class Evidence : uint8_t {
        all,     ///< the work launches it as the picture does
        faults,  ///< the work compiles another variant, but runs it with the same arguments
        none,    ///< the work runs it in other work-groups or at another size
    };

    /// Runs `work` if a device is open. A failure becomes a notice with that title, unless restarting the device or
    /// reverting the kernels deals with it.
    Attempt attempt(std::string_view title, const std::function<void()>& work, Evidence evidence = Evidence::none);
    std::unique_ptr<DeviceState> start_session(std::shared_ptr<Presenter> presenter, size_t device);
    /// Starts the session anew, in a worker process if it needs one. The route and its last picture stay.
    void restart_session();
    void announce(std::string_view work, size_t device) const;
    void sync_kernels();
    bool sync_candidate();
    void sync_scene();
    bool holds_scene() const;
    void sync_bvh();
    void sync_probe();
    /// Throws to give up the picture of a very slow kernel, once the user has changed that.
    void leave_outdated_work();
    void sync_check();
    bool fall_back_on_kernels(const BuildError& error, Evidence evidence);
    Attempt survive(const KernelFault& fault, std::string_view title, Evidence evidence);
    bool draw();
    void forget_device();
    Settings drawable_settings();
    void grow_presenter();
    void record_frame();
    void recover(const std::exception& error);

    Config config_;
    Settings asked_settings_;
    ViewRequest request_;  ///< its settings have the version of the user's kernel that draws
    ViewStatus status_;
    ViewEvents events_;
    EditedKernels kernels_;
    std::unique_ptr<DeviceState> device_;
    Tuner tuner_{status_, events_};
    std::optional<Job> failed_job_;             ///< not tried again until something changes
    std::vector<std::string> launch_warnings_;  ///< those that were last shown
    std::optional<Stopwatch> since_look_;       ///< for a changed kernel; set only while a picture is drawn
    int restarts_ = 0;
    std::chrono::steady_clock::time_point last_failure_;
};

}  // namespace gnomon
