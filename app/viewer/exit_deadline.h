#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace gnomon {

/// Ends the process with success, unless this object is destroyed in time. No call into a driver can be interrupted,
/// so one that never returns would otherwise keep a closed window's process alive.
class ExitDeadline {
public:
    explicit ExitDeadline(std::chrono::seconds limit)
        : thread_([limit](const std::stop_token& stop) {
              std::mutex mutex;
              std::unique_lock lock(mutex);
              std::condition_variable_any().wait_for(lock, stop, limit, [] { return false; });
              if (!stop.stop_requested()) std::_Exit(std::fflush(nullptr) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
          }) {}

private:
    std::jthread thread_;
};

}  // namespace gnomon
