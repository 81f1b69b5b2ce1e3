#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "engine/compute/sources.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Polls a folder of kernels for hot reloading, and remembers the last sources that built.
class KernelWatch {
public:
    static constexpr double poll_seconds = 0.25;

    /// With no folder it watches nothing. Throws if the folder cannot be read.
    explicit KernelWatch(std::filesystem::path folder = {});

    const KernelSources& running() const { return running_; }
    /// What the folder held when it was last read.
    const KernelSources& newest() const { return tried_ ? *tried_ : running_; }
    /// Why the folder's kernels do not run; empty if they do.
    const std::string& error() const { return error_; }

    /// If a poll is due and the files have changed, passes them to `build`. Returns whether new kernels were built.
    bool follow(const std::function<void(const KernelSources&)>& build);

    /// Whether `follow` would find other files than last time.
    bool has_changed() const;

    /// Kernels are compiled on first use, so an error may show long after the save. This reverts to the previous
    /// sources, and on the next call to the built-in ones. It returns false if the built-in ones are already running.
    bool fall_back(const std::string& error);

private:
    std::filesystem::path folder_;
    KernelSources running_;
    KernelSources previous_;
    std::optional<KernelSources> tried_;
    std::optional<Stopwatch> since_poll_;
    std::string error_;
};

}  // namespace gnomon
