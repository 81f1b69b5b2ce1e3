#pragma once

#include "engine/options/options.h"

namespace gnomon {

/// Applies the options to the scene's camera. Call it after `apply_lighting`, because a placed sun defines north.
void apply_camera(const Options& options, const Scene& scene, Settings& settings);

/// Whether the camera is framed automatically: with --look, or if neither the scene nor an option places the eye.
bool is_framed(const Options& options, const Scene& scene);

}  // namespace gnomon
