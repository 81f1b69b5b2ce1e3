#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

// Queries of what is installed, whether or not it works. A result is empty if the system does not provide it.
namespace gnomon::platform {

/// Such as "Debian GNU/Linux 13 (trixie), Linux 6.12".
std::string system_name();

struct GraphicsCard {
    uint32_t vendor = 0;        ///< its PCI vendor ID
    std::string address;        ///< on the PCI bus, such as "0000:01:00.0"
    std::string driver;         ///< the kernel's, such as "amdgpu"
    bool drives_panel = false;  ///< whether a built-in screen is connected to it

    bool operator==(const GraphicsCard&) const = default;
};

/// `drm_folder` is where Linux lists them.
std::vector<GraphicsCard> graphics_cards(const std::filesystem::path& drm_folder = "/sys/class/drm");

/// The PCI vendor IDs of the graphics cards.
inline std::set<uint32_t> gpu_vendors() {
    std::set<uint32_t> vendors;
    for (const GraphicsCard& card : graphics_cards()) vendors.insert(card.vendor);
    return vendors;
}

/// Whether OpenCL may be called at all. On Windows its ICD loader comes with a graphics driver.
bool has_opencl_loader();

/// A function that older ICD loaders lack, or null.
void* opencl_function(const char* name);

/// The driver libraries that the OpenCL ICD loader is configured to load.
std::vector<std::string> opencl_drivers();

/// Sets TZDIR, where the rules of time zones are not in the usual folder.
void find_time_zones();

/// Whether screen sizes are in pixels, and not in window coordinates. On X11 and Windows the two are the same, and
/// Wayland mixes them.
bool measures_screens_in_pixels();

/// The library name of the Vulkan loader.
const char* vulkan_library();

}  // namespace gnomon::platform
