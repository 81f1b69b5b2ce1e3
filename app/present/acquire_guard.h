#pragma once

#include <functional>

#include "engine/render/film/target.h"

namespace gnomon {

/// Memory that belongs to GL, and that OpenCL may touch only between an acquire and a release.
class AcquireGuard {
public:
    /// The shape of both extensions' acquire and release calls.
    using HandOver = cl_int(CL_API_CALL*)(cl_command_queue, cl_uint, const cl_mem*, cl_uint, const cl_event*,
                                          cl_event*);

    AcquireGuard(cl_command_queue queue, Owned<cl_mem> memory, bool is_image, HandOver acquire, HandOver release);
    ~AcquireGuard();
    AcquireGuard(const AcquireGuard&) = delete;
    AcquireGuard& operator=(const AcquireGuard&) = delete;

    /// Returns when the commands of the drawing are over and GL has the memory back. GL must be done with it
    /// beforehand.
    void with_acquired(const Drawing& drawing);

private:
    cl_int give_back(cl_event* given_back) noexcept;

    cl_command_queue queue_;
    Owned<cl_mem> memory_;
    Target target_;
    HandOver acquire_;
    HandOver release_;
    bool acquired_ = false;  ///< stays true after a failed release, since acquiring twice is not allowed
};

}  // namespace gnomon
