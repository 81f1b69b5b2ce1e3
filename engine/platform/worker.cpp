// The part of worker.h that is the same on every system.
#include <atomic>
#include <thread>

#include "engine/platform/worker_parts.h"

namespace gnomon::platform {
namespace {

std::atomic<bool> has_crashed = false;
std::atomic<bool> is_crash_noted = false;
Crash noted_crash;

}  // namespace

void stop_at(Crash crash) {
    constexpr uintptr_t reach = uintptr_t{16} << 20U;
    crash.is_near_stack |= crash.address - (reinterpret_cast<uintptr_t>(&crash) - reach) < 2 * reach;
    if (!has_crashed.exchange(true)) {
        noted_crash = crash;
        is_crash_noted = true;
    }
    for (;;) std::this_thread::sleep_for(std::chrono::seconds(1));
}

std::optional<Crash> first_crash() {
    return is_crash_noted ? std::optional(noted_crash) : std::nullopt;
}

GuardedPages::GuardedPages(size_t min_bytes) {
    const size_t bytes = (min_bytes + page_bytes() - 1) / page_bytes() * page_bytes();
    // An unsigned index reaches twice as far up as a signed one reaches down.
    for (const size_t before : {size_t{33} << 30U, size_t{1} << 20U}) {
        std::byte* const start = reserve_pages(3 * before + bytes);
        if (start == nullptr) continue;
        all_ = {start, 3 * before + bytes};
        if (commit_pages(all_.subspan(before, bytes))) usable_ = all_.subspan(before, bytes);
        return;
    }
}

bool GuardedPages::guards(uintptr_t address) const {
    const size_t margin = (all_.size() - usable_.size()) / 128;
    return address - reinterpret_cast<uintptr_t>(all_.data() + margin) < all_.size() - 2 * margin;
}

GuardedPages::~GuardedPages() {
    if (!all_.empty()) release_pages(all_);
}

}  // namespace gnomon::platform
