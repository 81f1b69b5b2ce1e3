#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "engine/support/error.h"

namespace gnomon {

/// How to run a device in a worker: a child process, whose crash or hang does no harm to this one.
struct Isolation {
    /// How long a launch of an edited kernel may go without progress.
    double time_limit_s = 2;
    /// Kills the worker. Every call then throws `WorkerStopped`, also one that is waiting.
    std::stop_token stop;
    bool is_background = false;  ///< whether the worker has a low priority
    /// A command to run the worker under, such as Oclgrind with its options. The worker then takes the first device
    /// that it sees.
    std::vector<std::string> wrapper;
};

class WorkerStopped : public Error {
public:
    WorkerStopped() : Error("the work was stopped") {}
};

/// Lets this program be its own worker. Call it first in `main`. In a worker it never returns.
void enable_workers(int argc, const char* const* argv);

/// For a host such as Python: the command that starts a process which calls `serve_as_worker`. Without a command,
/// every context runs in this process.
void set_worker_command(std::vector<std::string> command);
[[noreturn]] void serve_as_worker();

}  // namespace gnomon
