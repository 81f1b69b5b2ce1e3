#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device.h"
#include "engine/compute/isolation.h"

namespace gnomon {

/// Starts a worker, and returns a backend that sends its calls there, or null if this program can start none. Under a
/// wrapper, `device` becomes the one that the worker took.
std::shared_ptr<Backend> open_remote_backend(Device& device, const Isolation& isolation);

}  // namespace gnomon
