#pragma once

#include "engine/options/options.h"

namespace gnomon {

/// Stores "VALUE" or "KERNEL=VALUE" for one row of a kernel's launch. The value "auto" leaves the choice to Gnomon.
void store_launch(uint32_t row, const std::string& text, Options& options);

/// Overrides the scene file's launches. An option for every kernel takes the place of what the file says of each.
void apply_launch(const Options& options, Settings& settings);

/// Warns of each option for a kernel that does not exist. `user_kernel` is the name of the user's, or empty.
void warn_of_unknown_kernels(const Options& options, std::string_view user_kernel,
                             const std::function<void(std::string_view)>& warn);

}  // namespace gnomon
