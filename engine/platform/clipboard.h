#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gnomon::platform {

/// Programs that put the PNG file on their standard input on the clipboard. The first that works is the one to use.
std::vector<std::vector<std::string>> picture_copiers();

/// A file that takes all that is written to it, and keeps nothing.
std::filesystem::path null_device();

}  // namespace gnomon::platform
