#pragma once

#include <atomic>
#include <csignal>

namespace gnomon {

/// While this object lives, the first Ctrl-C only sets a flag. A second one ends the program as usual.
class Interruption {
public:
    Interruption() { std::signal(SIGINT, note); }
    ~Interruption() { std::signal(SIGINT, SIG_DFL); }
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    const std::atomic<bool>& has_come() const { return has_come_; }

private:
    static void note(int signal) {
        has_come_ = true;
        std::signal(signal, SIG_DFL);
    }

    static inline std::atomic<bool> has_come_ = false;
};

}  // namespace gnomon
