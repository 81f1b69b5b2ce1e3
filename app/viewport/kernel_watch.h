#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "engine/compute/sources.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Follows a folder of kernels, and remembers the last ones that built.
class KernelWatch {
public:
    static constexpr double seconds_between_looks = 0.25;

    /// With no folder it watches nothing. Throws if the folder cannot be read.
    explicit KernelWatch(std::filesystem::path folder = {});

    const KernelSources& running() const { return running_; }
    /// Why the folder's kernels do not run; empty if they do.
    const std::string& error() const { return error_; }

    /// If it is time for a look and the files have changed, has them built, and says whether that worked.
    bool follow(const std::function<void(const KernelSources&)>& build);

    /// Kernels are compiled on first use, so an error may show long after the save. This goes back to the ones
    /// before, and at last to the built-in ones. It returns false if those run already.
    bool fall_back(const std::string& error);

private:
    std::filesystem::path folder_;
    KernelSources running_;
    KernelSources before_;
    std::optional<KernelSources> tried_;
    std::optional<Stopwatch> since_look_;
    std::string error_;
};

}  // namespace gnomon
