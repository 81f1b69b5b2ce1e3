#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace gnomon::platform {

struct FileDialogOptions {
    std::filesystem::path folder;
    std::vector<std::string> extensions;  ///< in lower case, with their dots
    std::string kinds;                    ///< what such files are called
};

/// Shows the desktop's native file dialog, and waits for it or for a request to stop. Returns an empty path if the user
/// cancels, and no value if the desktop has no dialog.
std::optional<std::filesystem::path> choose_file(const FileDialogOptions& options, const std::stop_token& stop);

}  // namespace gnomon::platform
