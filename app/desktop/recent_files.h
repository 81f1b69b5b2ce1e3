#pragma once

#include <filesystem>
#include <vector>

namespace gnomon {

/// Puts `file`, unless it is empty, at the head of the stored list, and returns the list. Other copies of Gnomon share
/// it. Where it cannot be written, the change only shows in the result.
std::vector<std::filesystem::path> note_recent_file(const std::filesystem::path& file);

}  // namespace gnomon
