// The two halves of `check_kernels`.
#pragma once

#include "engine/render/check/check.h"

namespace gnomon::checking {

/// Trip counts at which an instrumented loop is ended. The next is tried if the run still takes too long.
inline constexpr std::array<uint32_t, 3> trip_limits{1U << 16U, 1U << 10U, 1U << 5U};

/// The check of the settings' own kernel.
CheckReport check_own_kernel(const CheckRequest& request, bool simulates, const std::stop_token& stop);
/// The check of the built-in or edited kernels of the settings' frame.
CheckReport check_frame(const CheckRequest& request, bool simulates, const std::stop_token& stop);

inline void add_to_note(CheckReport& report, std::string_view sentence) {
    if (sentence.empty() || report.note.find(sentence) != std::string::npos) return;
    report.note += fmt::format("{}{}", report.note.empty() ? "" : " ", sentence);
}

}  // namespace gnomon::checking
