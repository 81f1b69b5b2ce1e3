#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <thread>
#include <vector>

namespace gnomon {

/// Polls some files from a thread of its own, so that the window can sleep.
class FileWatch {
public:
    /// `wake` is called from that thread once the files have changed and then stopped changing.
    FileWatch(std::vector<std::filesystem::path> files, std::function<void()> wake);

    /// Whether that has happened since the last call.
    bool take_change() { return changed_.exchange(false); }

private:
    std::atomic<bool> changed_ = false;
    std::jthread thread_;
};

}  // namespace gnomon
