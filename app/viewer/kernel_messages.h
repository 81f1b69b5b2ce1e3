#pragma once

#include <filesystem>
#include <vector>

#include "app/ui/state/kernel_tab.h"
#include "app/viewport/status.h"

namespace gnomon {

/// The error, the findings and the warnings as one list, each with its line of source. `file` is the user's kernel and
/// `folder` that of --kernels, and either may be empty.
std::vector<KernelMessage> kernel_messages(const KernelStatus& status, const std::filesystem::path& file,
                                           const std::filesystem::path& folder);

}  // namespace gnomon
