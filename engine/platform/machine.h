#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

// What is installed, whether or not it works. Each answer is empty where the system does not tell.
namespace gnomon::platform {

/// Such as "Debian GNU/Linux 13 (trixie), Linux 6.12".
std::string system_name();

/// The PCI numbers of the graphics cards' makers.
std::set<uint32_t> gpu_vendors();

/// The libraries that the OpenCL loader is told to load.
std::vector<std::string> opencl_drivers();

/// Or else screens are measured in the units of windows. X11 and Windows have no others, and Wayland mixes the two.
bool measures_screens_in_pixels();

/// The name by which Vulkan's loader is opened.
const char* vulkan_library();

}  // namespace gnomon::platform
