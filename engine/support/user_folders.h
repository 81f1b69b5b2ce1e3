#pragma once

#include <filesystem>

namespace gnomon {

// Gnomon's own folders, where the XDG variables say or else by the system's conventions. They may not exist yet.

/// For data that can be regenerated, such as compiled kernels.
std::filesystem::path cache_folder();
/// For data that the user chose to keep, such as tuning results.
std::filesystem::path config_folder();
/// For files that the user works on, such as new kernels.
std::filesystem::path data_folder();
/// For history, such as the list of recent files.
std::filesystem::path state_folder();

/// Replaces the home folder with "~", so that a report or a screenshot that is posted does not show the user's name.
std::string without_home(std::string text);

}  // namespace gnomon
