#pragma once

#include "engine/platform/worker.h"

// What worker.cpp and each system's part of it need of each other.
namespace gnomon::platform {

size_t page_bytes();
/// Address space that no access may touch, or null.
std::byte* reserve_pages(size_t bytes);
bool commit_pages(std::span<std::byte> pages);
void release_pages(std::span<std::byte> reserved);

/// Notes the crash if it is the first, and stops the calling thread for good. A signal's handler may call it.
[[noreturn]] void stop_at(Crash crash);

inline constexpr int captured_output_bytes = 1 << 20;

}  // namespace gnomon::platform
