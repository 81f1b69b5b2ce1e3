#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace gnomon {

/// Finds the file that `referrer` calls `name`, which may have been written on another machine: with quotes,
/// backslashes, other letter case, or folders that are not here. It looks beside `referrer`, and then in the folders
/// where textures are usually kept.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& referrer, std::string_view name);

}  // namespace gnomon
