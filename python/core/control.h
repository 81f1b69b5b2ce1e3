#pragma once

#include <atomic>

#include "engine/formats/progress.h"

namespace gnomon::python {

/// What long work shares with the thread that waits for it.
struct Control {
    std::atomic<double> share = 0;
    std::atomic<bool> cancelled = false;

    /// Throws once the work is no longer wanted.
    void report(double done) {
        share = done;
        if (cancelled) throw LoadCancelled();
    }
};

}  // namespace gnomon::python
