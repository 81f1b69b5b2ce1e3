#pragma once

#include "engine/render/inspect/kernel_trace.h"
#include "engine/render/integrators/renderer.h"

namespace gnomon {

/// Runs the work-group of that pixel through the settings' own kernel, and lists what the pixel's work-item does. Its
/// `printf` output is known only on a device in a worker process.
KernelTrace probe_kernel(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel, Sample sample);

}  // namespace gnomon
