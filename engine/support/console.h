#pragma once

#include <string_view>

#include "engine/support/stopwatch.h"

namespace gnomon {

/// A line on standard error. Empty text prints nothing.
void warn(std::string_view text);

/// A bar with the time left, on standard error if that is a terminal. It is gone when the object is.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(double share);

private:
    bool on_terminal_;
    Stopwatch watch_;
    double shown_at_ms_ = 0;
};

}  // namespace gnomon
