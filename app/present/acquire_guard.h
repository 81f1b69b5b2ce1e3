#pragma once

#include <functional>

#include "engine/render/film/target.h"

namespace gnomon {

/// Memory that belongs to GL, and that OpenCL may touch only between an acquire and a release.
class AcquireGuard {
public:
    /// The signature that the acquire and release calls of both interop extensions have.
    using InteropCall = cl_int(CL_API_CALL*)(cl_command_queue, cl_uint, const cl_mem*, cl_uint, const cl_event*,
                                             cl_event*);

    AcquireGuard(cl_command_queue queue, Owned<cl_mem> memory, bool is_image, InteropCall acquire, InteropCall release);
    ~AcquireGuard();
    AcquireGuard(const AcquireGuard&) = delete;
    AcquireGuard& operator=(const AcquireGuard&) = delete;

    /// Acquires the memory, runs the drawing, and returns once it is released to GL again. GL must have finished with
    /// the memory before the call.
    void with_acquired(const Drawing& drawing);

private:
    cl_int enqueue_release(cl_event* released) noexcept;

    cl_command_queue queue_;
    Owned<cl_mem> memory_;
    Target target_;
    InteropCall acquire_;
    InteropCall release_;
    bool acquired_ = false;  ///< stays true after a failed release, since acquiring twice is not allowed
};

}  // namespace gnomon
