#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

// Queries of what is installed, whether or not it works. A result is empty if the system does not provide it.
namespace gnomon::platform {

/// Such as "Debian GNU/Linux 13 (trixie), Linux 6.12".
std::string system_name();

/// The PCI vendor IDs of the graphics cards.
std::set<uint32_t> gpu_vendors();

/// The driver libraries that the OpenCL ICD loader is configured to load.
std::vector<std::string> opencl_drivers();

/// Whether screen sizes are in pixels, and not in window coordinates. On X11 and Windows the two are the same, and
/// Wayland mixes them.
bool measures_screens_in_pixels();

/// The library name of the Vulkan loader.
const char* vulkan_library();

}  // namespace gnomon::platform
