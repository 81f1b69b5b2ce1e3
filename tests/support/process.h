#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/scratch.h"

namespace gnomon::test {

using Words = std::vector<std::string>;

/// Polls the condition, with a timeout long enough for a loaded machine, and returns whether it became true.
inline bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(3);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
    return true;
}

/// Whether a program is on the PATH. Not every system packages every tool that the tests use.
bool is_installed(const std::string& program);

/// A program that runs beside the test, and is killed if the test leaves it running.
class Process {
public:
    /// `environment` changes the test's own environment, in the syntax of `env`: NAME=VALUE, or -u and a NAME.
    explicit Process(const Words& command, const Words& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    pid_t id() const { return id_; }
    bool has_ended();
    /// Waits for the program to exit. Death by a signal gives 128 plus the signal's number.
    int status();
    std::string output() const;
    std::string messages() const;
    /// Whether the program left any files in its working folder.
    bool left_files() const;

private:
    Scratch folder_;
    Scratch logs_;
    pid_t id_ = -1;
    std::optional<int> status_;
};

}  // namespace gnomon::test
