#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/compute/device.h"

#ifndef __APPLE__
#include <CL/cl_gl.h>
#endif

// Facts about the GL context that is current on the calling thread.
namespace gnomon {

using Uuid = std::array<uint8_t, 16>;

/// The key and value pairs that name it to OpenCL. Empty if it is not a GLX, EGL, WGL or CGL context.
std::vector<cl_context_properties> gl_context_properties();

std::string gl_renderer();

/// Whether it runs on the device, going by their UUIDs. False if either keeps that to itself.
bool has_gl_uuid(const Device& device);

/// Needs GL_EXT_memory_object.
Uuid gl_driver_uuid();

}  // namespace gnomon
