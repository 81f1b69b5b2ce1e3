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

/// Replaces what is stored for this device and driver, and keeps the rest. An empty tuning forgets them. Throws if
/// the file cannot be written, and returns a warning if a damaged one was set aside.
std::string save_tuning(const Device& device, const Tuning& tuning);

}  // namespace gnomon
