#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <mutex>

namespace gnomon::platform {

/// As `fopen`, for a path in any script.
std::FILE* open_file(const std::filesystem::path& path, const char* mode);

/// Returns when the disk has what was written. Sets `errno` if it fails.
bool sync_file(std::FILE* file);

void close_descriptor(int descriptor);

/// Whether this user may change the file, or make files in the folder.
bool is_writable(const std::filesystem::path& path);

/// A new folder among the temporary files that only this user can enter. Empty if none can be made.
std::filesystem::path make_private_folder();

/// Waits until no other process holds a lock on the folder. It ends with the process, however that ends. Where no lock
/// can be had, it does nothing.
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
