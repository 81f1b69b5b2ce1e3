#pragma once

#include <filesystem>

namespace gnomon {

// Gnomon's own folders, by the XDG conventions. They may not exist yet.

/// What can be made again: compiled kernels.
std::filesystem::path cache_folder();
/// What the user chose to keep: tuning results.
std::filesystem::path config_folder();
/// History: recent files.
std::filesystem::path state_folder();

}  // namespace gnomon
