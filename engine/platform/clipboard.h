#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gnomon::platform {

/// Commands that copy a PNG file from their standard input to the clipboard. Use the first that works.
std::vector<std::vector<std::string>> clipboard_image_commands();

/// The path of the file that discards everything written to it, such as /dev/null.
std::filesystem::path null_device();

}  // namespace gnomon::platform
