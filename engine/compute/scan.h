#pragma once

#include "engine/compute/list_launcher.h"

namespace gnomon {

/// Exclusive prefix sums (scans) on the device.
class Scanner {
public:
    explicit Scanner(const ListLauncher& lists) : lists_(lists) {}

    /// Inside `Launcher::run`: replaces each of the first `count` values by the sum of those before it.
    void scan(const Buffer<uint32_t>& values, uint32_t count);

private:
    ListLauncher lists_;
    Buffer<uint32_t> tile_sums_;
};

}  // namespace gnomon
