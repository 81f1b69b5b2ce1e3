#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace gnomon::platform {

struct FileQuestion {
    std::filesystem::path folder;
    std::vector<std::string> extensions;  ///< in lower case, with their dots
};

/// Shows the desktop's own dialog, and waits for it or for a request to stop. The path is empty if the user cancels,
/// and there is none if the desktop has no dialog.
std::optional<std::filesystem::path> choose_file(const FileQuestion& question, const std::stop_token& stop);

}  // namespace gnomon::platform
