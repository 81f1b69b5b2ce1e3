#pragma once

#include <chrono>
#include <memory>

#include "app/window/kernel_watch.h"
#include "app/window/state.h"

namespace gnomon {

/// Owns everything that is bound to a device, and keeps its picture in step with the window's state. It can drop and
/// rebuild all of that while the state stays.
class Tracer {
public:
    /// Both must outlive it. No device runs until `open`. A folder of `kernels` is watched.
    Tracer(GLFWwindow* window, WindowState& state, std::filesystem::path kernels = {});
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    /// If this throws, the device that ran before runs on.
    void open(const DeviceChoice& choice);

    /// The same, but a failure becomes a notice.
    void switch_to(const DeviceChoice& choice);

    /// Does a little work on the picture, the probe and the sweep, and says whether there is more. Failures become
    /// notices.
    bool step();

    /// Traces one whole frame with exactly the settings that are wished for, or throws.
    void full_frame();

    /// Puts a scene on the device before it becomes the window's. If this throws, the one before stays.
    void try_scene(const Scene& scene);
    /// What lies under a point of the picture.
    std::optional<SurfaceHit> hit_at(const dvec2& point);
    /// The nearest surface under a point of the picture.
    std::optional<dvec3> pick(const dvec2& point);

    /// Holds the picture in its corner of `TraceStatus::frame`'s size. It is 0 while there is no picture.
    PictureSource source() const;
    /// GL has been told to draw from it.
    void note_drawn();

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
    void follow_kernels();
    void follow_scene();
    void follow_tree();
    void warn_of_limits();
    bool fall_back_on_kernels(const std::string& error);
    bool draw();
    void drop_sweep();
    Settings drawable_settings();
    void make_room();
    void record_frame();
    void recover(const DeviceError& error);

    GLFWwindow* window_;
    WindowState& state_;
    KernelWatch kernels_;
    std::unique_ptr<Rig> rig_;
    std::optional<Job> failed_job_;  ///< not tried again until something changes
    int rebuilds_ = 0;
    std::chrono::steady_clock::time_point last_failure_;
};

}  // namespace gnomon
