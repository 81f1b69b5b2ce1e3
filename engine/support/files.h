#pragma once

#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace gnomon {

/// The whole of a file. Throws an `Error` that names it.
std::string read_file(const std::filesystem::path& path);

/// Writes the pieces one after another, whole or not at all: they go to a neighbour, which then takes the name.
void write_file(const std::filesystem::path& path, std::initializer_list<std::string_view> pieces);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws now what `write_file` would throw about the place, so that no long work is done for nothing.
void require_writable(const std::filesystem::path& path);

/// Throws if `output` is one of `inputs`, by whatever path or link.
void require_not_among(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

/// The file that a symbolic link leads to, or else the path itself.
std::filesystem::path link_target(const std::filesystem::path& path);

/// With the user's home folder in place of a leading `~`.
std::filesystem::path expand_home(const std::filesystem::path& path);

/// The extension with its dot, in lower case.
std::string lower_extension(const std::filesystem::path& path);

}  // namespace gnomon
