#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "engine/compute/errors.h"
#include "engine/platform/opencl.h"

namespace gnomon {

/// The code's name and what usually lies behind it.
std::string explain(cl_int code);

/// Throws a `DeviceError` that reads "cannot `action`: ..." unless `code` is CL_SUCCESS.
void check(cl_int code, std::string_view action);

struct Release {
    void operator()(cl_context handle) const { clReleaseContext(handle); }
    void operator()(cl_command_queue handle) const { clReleaseCommandQueue(handle); }
    void operator()(cl_mem handle) const { clReleaseMemObject(handle); }
    void operator()(cl_program handle) const { clReleaseProgram(handle); }
    void operator()(cl_kernel handle) const { clReleaseKernel(handle); }
    void operator()(cl_event handle) const { clReleaseEvent(handle); }
};

/// Owns one reference, as in `Owned<cl_mem>`.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

}  // namespace gnomon
