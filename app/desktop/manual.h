#pragma once

#include <filesystem>

namespace gnomon {

/// Finds a page such as "docs/navigating.md" from the program's own place, in an installed copy or beside a build
/// tree. Throws an `Error` if it is in neither.
std::filesystem::path manual_page(const std::filesystem::path& page);

}  // namespace gnomon
