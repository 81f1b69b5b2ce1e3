#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <system_error>

namespace gnomon::platform {

/// Works like `fopen`, but for any Unicode path.
std::FILE* open_file(const std::filesystem::path& path, const char* mode);

/// Works like `fseek` from the start, but for a file of any size. Sets `errno` if it fails.
bool seek_file(std::FILE* file, uint64_t position);

/// Flushes the file, and returns once the data is on the disk. Sets `errno` if it fails.
bool sync_file(std::FILE* file);

/// Renames a file, in one step, whether or not the new name is taken.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// What changes when a file is written. Only its order gives `time` a meaning. Both are 0 for a missing file.
struct FileStamp {
    int64_t time = 0;
    uint64_t bytes = 0;

    bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& path);

void close_descriptor(int descriptor);

/// Whether this user may change the file, or make files in the folder.
bool is_writable(const std::filesystem::path& path);

/// Creates a temporary folder that only this user can enter. Returns an empty path if that fails.
std::filesystem::path make_private_folder();

/// An exclusive lock on a folder, between processes. The constructor waits for it. The lock is released when the
/// process ends, even by a crash. Where locking is not possible, the class does nothing.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    /// Does not wait. Use `is_taken` to learn whether another process holds the lock.
    FolderLock(const std::filesystem::path& folder, std::try_to_lock_t /*tag*/);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    bool is_taken() const { return is_taken_; }

private:
    intptr_t handle_;
    bool is_taken_ = false;
};

}  // namespace gnomon::platform
