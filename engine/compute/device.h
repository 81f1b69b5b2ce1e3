#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What cl_platform_id and cl_device_id point to. Declaring them here lets the interface describe a device without
// OpenCL's headers.
struct _cl_platform_id;  // NOLINT(bugprone-reserved-identifier)
struct _cl_device_id;    // NOLINT(bugprone-reserved-identifier)

namespace gnomon {

enum class DeviceKind : uint8_t { gpu, cpu, other };

struct Device {
    _cl_platform_id* platform = nullptr;
    _cl_device_id* id = nullptr;
    size_t index = 0;  ///< in `list_devices`
    DeviceKind kind = DeviceKind::other;
    std::string name;
    std::string vendor;
    std::string platform_name;
    std::string driver;
    std::string version;
    uint32_t compute_units = 0;
    uint32_t clock_mhz = 0;
    bool shares_host_memory = false;
    bool has_images = false;
    bool has_fast_fma = false;  ///< in hardware
    uint64_t global_memory = 0;
    uint64_t max_allocation = 0;
    uint64_t local_memory = 0;
    size_t max_group_items = 0;
    std::array<size_t, 3> max_group_sides{};
    std::vector<std::string> extensions;
    std::optional<std::array<uint8_t, 16>> uuid;
    uint32_t pci_vendor = 0;
    uint32_t nvidia_capability = 0;  ///< such as 86 for compute capability 8.6
    std::string subgroup_language;   ///< the -cl-std under which kernels have sub-groups, or empty
    std::string unusable_because;    ///< empty if it can run Gnomon

    bool is_usable() const { return unusable_because.empty(); }
    bool is_simulator() const { return platform_name == "Oclgrind"; }
    bool is_pocl() const { return platform_name == "Portable Computing Language"; }
    bool has(std::string_view extension) const;
};

std::string_view name_of(DeviceKind kind);

/// Throws an `Error` with the reason unless it can run Gnomon.
const Device& require_usable(const Device& device);

/// Every device of every platform. If there is none, throws an `Error` that says why, and what to install.
std::vector<Device> list_devices();

}  // namespace gnomon
