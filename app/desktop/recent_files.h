#pragma once

#include <filesystem>
#include <vector>

namespace gnomon {

/// Puts `file`, unless it is empty, at the head of the stored list, and returns the list. All running processes of
/// Gnomon share it. If it cannot be written, the change shows only in the returned list.
std::vector<std::filesystem::path> note_recent_file(const std::filesystem::path& file);

}  // namespace gnomon
