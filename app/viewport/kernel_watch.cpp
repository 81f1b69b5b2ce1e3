#include "app/viewport/kernel_watch.h"

#include <utility>

#include "engine/compute/program.h"

namespace gnomon {

KernelWatch::KernelWatch(std::filesystem::path folder) : folder_(std::move(folder)) {
    if (!folder_.empty()) static_cast<void>(KernelSources(folder_));
}

bool KernelWatch::follow(const std::function<void(const KernelSources&)>& build) {
    // A poll is due after 80% of the interval, because the caller's timed wait may end a little early.
    if (folder_.empty() || (since_poll_ && since_poll_->ms() < 800 * poll_seconds)) return false;
    since_poll_.emplace();
    KernelSources sources;
    try {
        sources = KernelSources(folder_);
    } catch (const std::exception& error) {
        error_ = error.what();
        tried_.reset();
        return false;
    }
    if (sources == tried_) return false;
    tried_ = sources;
    try {
        build(sources);
    } catch (const DeviceError&) {
        tried_.reset();
        throw;
    } catch (const Error& error) {
        error_ = error.what();
        return false;
    }
    previous_ = std::exchange(running_, std::move(sources));
    error_.clear();
    return true;
}

bool KernelWatch::has_changed() const try {
    return !folder_.empty() && KernelSources(folder_) != tried_;
} catch (const Error&) {
    return false;
}

bool KernelWatch::fall_back(const std::string& error) {
    if (running_ == KernelSources()) return false;
    if (error_.empty()) error_ = error;
    running_ = std::exchange(previous_, {});
    return true;
}

}  // namespace gnomon
