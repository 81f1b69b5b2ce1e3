#pragma once

#include <atomic>

#include "engine/formats/progress.h"

namespace gnomon::python {

/// The progress and the cancel flag, which long work shares with the thread that waits for it.
struct Control {
    std::atomic<double> fraction_done = 0;
    std::atomic<bool> cancelled = false;

    /// Stores the progress, and throws if the work has been cancelled.
    void report(double done) {
        fraction_done = done;
        if (cancelled) throw LoadCancelled();
    }
};

}  // namespace gnomon::python
