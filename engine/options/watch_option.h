#pragma once

#include "engine/settings/settings.h"

namespace gnomon {

/// Sets the watch and its element from the value of --watch: an expression, LINE or FILE:LINE, then perhaps #N for the
/// Nth of those, then perhaps an element such as .y or [5]. Throws a `UsageError` that lists the kernel's watches.
void choose_watch(std::string_view text, const UserKernel& kernel, KernelSettings& settings);

}  // namespace gnomon
