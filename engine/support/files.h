#pragma once

#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace gnomon {

/// Reads a whole file. Throws an `Error` that names the file.
std::string read_file(const std::filesystem::path& path);

/// Writes the concatenated pieces atomically: they go to a temporary file in the same folder, which is then renamed.
void write_file(const std::filesystem::path& path, std::initializer_list<std::string_view> pieces);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws now if `write_file` could not write to `path`, so that no long work is done for nothing.
void require_writable(const std::filesystem::path& path);

/// Throws if `output` is one of `inputs`, by whatever path or link.
void require_not_among(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

/// The file that a symbolic link leads to, or else the path itself.
std::filesystem::path link_target(const std::filesystem::path& path);

/// Replaces a leading `~` with the user's home folder.
std::filesystem::path expand_home(const std::filesystem::path& path);

/// The extension with its dot, in lower case.
std::string lower_extension(const std::filesystem::path& path);

}  // namespace gnomon
