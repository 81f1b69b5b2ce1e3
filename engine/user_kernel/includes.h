#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gnomon {

/// A kernel's file with the user's headers pasted in, so that the compiler gets one text and reads no file.
struct InlinedSource {
    /// #line directives keep the names and numbers. The line that includes gnomon.h is blank.
    std::string text;
    std::vector<std::filesystem::path> files;  ///< the kernel's own first
    bool includes_scene = false;               ///< whether gnomon.h was included

    bool operator==(const InlinedSource&) const = default;
};

/// Throws an `Error` that names the file if one cannot be read. A header that does not exist is left for the compiler
/// to report, since its line may be disabled.
InlinedSource inline_includes(const std::filesystem::path& file);

}  // namespace gnomon
