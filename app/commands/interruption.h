#pragma once

#include <atomic>
#include <csignal>

namespace gnomon {

/// While this object lives, the first Ctrl-C only sets a flag. A second one ends the program as usual.
class Interruption {
public:
    Interruption() { std::signal(SIGINT, handle_signal); }
    ~Interruption() { std::signal(SIGINT, SIG_DFL); }
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    const std::atomic<bool>& is_requested() const { return is_requested_; }

private:
    static void handle_signal(int signal) {
        is_requested_ = true;
        std::signal(signal, SIG_DFL);
    }

    static inline std::atomic<bool> is_requested_ = false;
};

}  // namespace gnomon
