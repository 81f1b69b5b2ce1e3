#pragma once

#include <chrono>
#include <memory>
#include <utility>

#include "app/present/presenter.h"
#include "app/viewport/kernel_watch.h"
#include "app/viewport/request.h"
#include "app/viewport/status.h"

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
        /// Reads a route's test picture in the window's GL context. `RenderThread` calls it on the interface thread.
        PictureReader read_in_window;
        /// Is told of each piece of work that may take long, before it starts.
        std::function<void(std::string)> announce = [](auto) {};
        /// Is called when it finds work that no one asked for.
        std::function<void()> stir = [] {};
    };

    /// No device runs until `open`.
    explicit LiveView(Config config);
    ~LiveView();
    LiveView(const LiveView&) = delete;
    LiveView& operator=(const LiveView&) = delete;

    void set_request(ViewRequest request) { request_ = std::move(request); }

    /// If this throws, the device that ran before runs on.
    void open(const DeviceChoice& choice);
    /// The same, but a failure becomes a notice.
    void switch_to(const DeviceChoice& choice);
    void tune(TuningRequest wish, const SweepConfig& config);
    /// What lies under a point of the picture.
    std::optional<SurfaceHit> pick(const Camera& camera, Size picture, const dvec2& point);
    /// Gives `work` the renderer, with the scene of the last request. A failure becomes a notice with that title.
    bool lend_renderer(std::string_view title, const std::function<void(Renderer&)>& work);
    void notify(Notice notice) { events_.notices.push_back(std::move(notice)); }

    /// Does a little work on the picture, the probe and the sweep, and says whether there is more. Failures become
    /// notices.
    bool step();
    /// Traces one whole frame with exactly the settings that are wished for, or throws.
    void full_frame();
    /// How soon `step` should look at the files or the host's tree again, in seconds.
    std::optional<double> patience() const;

    const ViewStatus& status() const { return status_; }
    ViewEvents take_events() { return std::exchange(events_, {}); }
    /// If there is a new picture, the texture that has it in a corner of the size of `ViewStatus::frame`. GL must have
    /// finished reading it by the next call of `note_read`, which comes before any other.
    std::optional<PictureSource> take_picture();
    void note_read();

private:
    struct Rig;
    /// What a frame was asked to show.
    struct Job {
        Settings settings;
        Size picture;

        bool operator==(const Job&) const = default;
    };

    enum class Attempt : uint8_t { done, worth_repeating, failed };

    /// Runs `work` if a device does. A failure becomes a notice with that title, or is recovered from.
    Attempt attempt(std::string_view title, const std::function<void()>& work);
    void announce(std::string_view work, size_t device) const;
    void follow_kernels();
    bool follow_candidate();
    void follow_scene();
    bool holds_scene() const;
    void follow_tree();
    void follow_probe();
    bool fall_back_on_kernels(const std::string& error);
    bool draw();
    void forget_device();
    Settings drawable_settings();
    void make_room();
    void record_frame();
    void recover(const DeviceError& error);

    Config config_;
    ViewRequest request_;
    ViewStatus status_;
    ViewEvents events_;
    KernelWatch kernels_;
    std::unique_ptr<Rig> rig_;
    std::optional<Job> failed_job_;  ///< not tried again until something changes
    int rebuilds_ = 0;
    std::chrono::steady_clock::time_point last_failure_;
};

}  // namespace gnomon
