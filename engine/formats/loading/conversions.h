#pragma once

#include <filesystem>

namespace gnomon {

/// Throws the error for a file of a format that is not read. For a well-known format it says how to convert the file.
[[noreturn]] void refuse_format(const std::filesystem::path& file);

}  // namespace gnomon
