#pragma once

#include <string_view>
#include <vector>

#include "engine/platform/opencl.h"

// CL-GL interop: how OpenCL gets the GL context that is current on the calling thread.
namespace gnomon::platform {

std::string_view gl_sharing_extension();

/// Makes GL's symbols visible to OpenCL drivers. Without them, some drivers refuse to share and some crash. Returns
/// false if it fails.
bool expose_gl();

/// The key and value pairs that identify the GL context. Empty if OpenCL cannot share that kind of context.
std::vector<cl_context_properties> gl_context_properties();

/// Casts a handle to the value of a context property.
inline cl_context_properties property(const void* handle) {
    return reinterpret_cast<cl_context_properties>(handle);
}

}  // namespace gnomon::platform
