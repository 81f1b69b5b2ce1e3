#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/compute/device.h"

namespace gnomon {

/// Sets what drivers read from the environment when they start. `list_devices` calls it.
void prepare_drivers();

/// A sentence for each driver that is installed and gives no device, with the cause.
std::vector<std::string> driver_problems();

struct GpuMaker {
    uint32_t pci_vendor;
    std::string_view name;
    std::string_view advice;  ///< what to install and set, to follow "install"
};

std::span<const GpuMaker> gpu_makers();

/// What to install, for the cards of this machine or else for any.
std::string driver_advice();

}  // namespace gnomon
