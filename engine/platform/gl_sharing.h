#pragma once

#include <string_view>
#include <vector>

#include "engine/platform/opencl.h"

// How OpenCL comes by the GL context that is current on the calling thread.
namespace gnomon::platform {

std::string_view gl_sharing_extension();

/// Puts GL where OpenCL drivers look for it. Without that some refuse to share, and some crash. False if it cannot.
bool expose_gl();

/// The key and value pairs that name the context. Empty if it is of a kind that OpenCL cannot share.
std::vector<cl_context_properties> gl_context_properties();

/// A handle, as the value of such a pair.
inline cl_context_properties property(const void* handle) {
    return reinterpret_cast<cl_context_properties>(handle);
}

}  // namespace gnomon::platform
