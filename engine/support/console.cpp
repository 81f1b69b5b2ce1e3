#include "engine/support/console.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/platform/process.h"

namespace gnomon {

void warn(std::string_view text) {
    if (!text.empty()) fmt::print(stderr, "gnomon: warning: {}\n", text);
}

ProgressBar::ProgressBar() : on_terminal_(platform::messages_go_to_terminal()) {}

ProgressBar::~ProgressBar() {
    if (shown_at_ms_ > 0) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(double fraction) {
    constexpr double update_interval_ms = 200;
    constexpr int width = 30;
    const double now = watch_.ms();
    if (!on_terminal_ || fraction <= 0 || now < shown_at_ms_ + update_interval_ms) return;
    shown_at_ms_ = now;
    const long seconds = std::lround(now / 1000 * (1 - fraction) / fraction);
    const std::string filled(static_cast<size_t>(fraction * width), '#');
    fmt::print(stderr, "\r[{:.<{}}] {:3.0f}%  {}:{:02} left\033[K", filled, width, 100 * fraction, seconds / 60,
               seconds % 60);
}

}  // namespace gnomon
