#pragma once

#include "engine/options/options.h"

namespace gnomon {

/// Changes the lights, the environment and the ground that the scene asks for, as the options say.
void apply_lighting(const Options& options, const Scene& scene, Settings& settings);

bool is_placed_sun(const Light& light);

}  // namespace gnomon
