#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "engine/compute/device.h"

// Facts about the GL context that is current on the calling thread.
namespace gnomon {

using Uuid = std::array<uint8_t, 16>;

std::string gl_renderer();
std::string gl_version();

// These need GL_EXT_memory_object.

/// Whether GL runs on that OpenCL device, going by their UUIDs.
bool has_gl_uuid(const Device& device);
Uuid gl_driver_uuid();

}  // namespace gnomon
