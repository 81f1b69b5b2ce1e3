#pragma once

#include "engine/options/options.h"

namespace gnomon {

/// `gnomon tune --race`: races one setting against another, and prints the result.
void run_race(const Options& options, const Scene& scene, const Settings& settings);

}  // namespace gnomon
