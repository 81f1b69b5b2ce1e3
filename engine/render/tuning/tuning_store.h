#pragma once

#include <filesystem>
#include <string>

#include "engine/compute/device.h"
#include "engine/render/device/tuning.h"

namespace gnomon {

struct StoredTuning {
    Tuning tuning;
    std::string warning;  ///< if the store was damaged and has been set aside, or cannot be read
};

std::filesystem::path tuning_file();

StoredTuning load_tuning(const Device& device);

// These two change only the entry for this device and driver, under the store's lock. They throw if the file cannot be
// written, and return a warning if a damaged one was set aside.

/// Stores what differs between `before` and `after`, kernel by kernel. The rest of the entry stays as it is in the
/// file, so what another process has stored since `before` was loaded is kept.
std::string save_tuning(const Device& device, const Tuning& before, const Tuning& after);
std::string forget_tuning(const Device& device);

}  // namespace gnomon
