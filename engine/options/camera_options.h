#pragma once

#include "engine/options/options.h"

namespace gnomon {

/// Changes the camera that the scene asks for, as the options say. The lights come first, as they know north.
void apply_camera(const Options& options, const Scene& scene, Settings& settings);

/// Whether neither the scene nor an option says where the eye is.
bool is_framed(const Options& options, const Scene& scene);

}  // namespace gnomon
