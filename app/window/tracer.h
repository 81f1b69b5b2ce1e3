#pragma once

#include <chrono>
#include <memory>

#include "app/window/state.h"

namespace gnomon {

/// Owns everything that is bound to a device, and keeps its picture in step with the window's state. It can drop and
/// rebuild all of that while the state stays.
class Tracer {
public:
    /// Both must outlive it. No device runs until `open`.
    Tracer(GLFWwindow* window, WindowState& state);
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    /// If this throws, the device that ran before runs on.
    void open(const DeviceChoice& choice);

    /// The same, but a failure becomes a notice.
    void switch_to(const DeviceChoice& choice);

    /// Does a little work on the picture, and says whether there is more. Failures become notices.
    bool step();

    /// Traces one whole frame with exactly the settings that are wished for, or throws.
    void full_frame();

    /// The nearest surface under a point of the picture.
    std::optional<dvec3> pick(const dvec2& point);

    /// Holds the picture in its corner of `TraceStatus::frame`'s size. It is 0 while there is no picture.
    unsigned texture() const;

private:
    struct Rig;
    /// What a frame was asked to show.
    struct Job {
        Settings settings;
        Size picture;

        bool operator==(const Job&) const = default;
    };

    Settings drawable_settings();
    void make_room();
    void record_frame();
    void recover(const DeviceError& error);

    GLFWwindow* window_;
    WindowState& state_;
    std::unique_ptr<Rig> rig_;
    std::optional<Job> failed_job_;  ///< not tried again until something changes
    int rebuilds_ = 0;
    std::chrono::steady_clock::time_point last_failure_;
};

}  // namespace gnomon
