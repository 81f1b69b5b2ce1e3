// What is reported of a profiled pass.
#pragma once

#include "engine/render/profile/reasons.h"
#include "engine/results/json.h"

namespace gnomon {

/// The launch's reasons, and the figures that they rest on. A figure that the device cannot give is null.
Json json_of(const PassReport& pass, const Device& device, const LaunchProfile& profile);

}  // namespace gnomon
