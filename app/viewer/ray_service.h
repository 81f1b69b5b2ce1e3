#pragma once

#include <future>

#include "app/viewport/ray_caster.h"

namespace gnomon {

/// What a `RayJob` returned, once it has run. The function is empty if the device could not run the job.
using PendingRays = std::future<std::function<void()>>;
/// Hands a job to the render thread, and returns at once.
using RayService = std::function<PendingRays(RayFilter, RayJob)>;

}  // namespace gnomon
