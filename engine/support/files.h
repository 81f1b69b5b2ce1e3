#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace gnomon {

/// Reads a whole file. Throws an `Error` that names the file.
std::string read_file(const std::filesystem::path& path);

/// A file that is written whole or not at all. The bytes go to a temporary file in the same folder, which `commit`
/// renames, and which is otherwise removed. Every `Error` names the file.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);
    void seek(uint64_t position);
    /// Throws if any earlier call has failed, even if a library swallowed that error.
    void commit();

private:
    [[noreturn]] void refuse(std::string cause);

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::FILE* file_ = nullptr;
    std::string failure_;
};

/// Writes the concatenated pieces as an `AtomicFile`.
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
