#pragma once

#include <string_view>

#include "engine/support/stopwatch.h"

namespace gnomon {

/// Prints a warning line on standard error. Empty text prints nothing.
void warn(std::string_view text);

/// A progress bar with the time left, shown on standard error if that is a terminal. The destructor erases it.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(double fraction);

private:
    bool on_terminal_;
    Stopwatch watch_;
    double shown_at_ms_ = 0;
};

}  // namespace gnomon
