#pragma once

#include <deque>

#include "engine/render/settings.h"
#include "engine/support/stopwatch.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon {

/// Polls the user's kernel and its headers, and decides which version draws. That is the newest, unless it has failed
/// with these sliders and work-groups. Then it is the last that drew a whole picture.
class UserKernelWatch {
public:
    static constexpr double poll_seconds = 0.1;

    /// Reads the file if it is another, or if a poll is due. An empty path means no kernel.
    void follow(const std::filesystem::path& file);
    /// Whether `follow` would find another text than last time.
    bool has_changed() const;
    /// The settings with the version to draw, and on a fallback with the values that it worked with.
    Settings choose(Settings asked);

    /// The chosen version has drawn a whole picture.
    void confirm();
    /// It has failed, and `choose` avoids it from now on.
    void reject(const std::string& error);
    /// Likewise for the version that it is compared with.
    void reject_earlier();

    const std::shared_ptr<const UserKernel>& newest() const { return newest_; }
    /// Why the file cannot be read as a kernel, in which case `newest` is an older version.
    const std::string& read_error() const { return read_error_; }
    /// Why the file as it is does not draw. Empty if it does.
    const std::string& error() const { return read_error_.empty() ? run_error_ : read_error_; }

private:
    /// All that decides whether a kernel works, but for the scene and the camera.
    struct Attempt {
        std::shared_ptr<const UserKernel> source;
        decltype(KernelSettings::values) values;
        LaunchSettings launch;
        bool is_watched = false;

        bool operator==(const Attempt&) const = default;
    };

    const std::string* rejection_of(const Attempt& attempt) const;
    std::deque<Attempt>::iterator earlier();

    std::filesystem::path file_;
    Stopwatch since_poll_;
    std::optional<InlinedSource> last_read_;
    std::shared_ptr<const UserKernel> newest_;
    std::string read_error_;
    std::string run_error_;

    Attempt chosen_;
    std::deque<Attempt> proven_;  ///< one for each version, the latest first
    std::deque<std::pair<Attempt, std::string>> rejected_;
};

}  // namespace gnomon
