#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/compute/opencl.h"

namespace gnomon {

enum class DeviceKind : uint8_t { gpu, cpu, other };

struct Device {
    cl_platform_id platform = nullptr;
    cl_device_id id = nullptr;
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
    uint64_t global_memory = 0;
    uint64_t max_allocation = 0;
    uint64_t local_memory = 0;
    size_t max_group_items = 0;
    std::array<size_t, 3> max_group_sides{};
    std::vector<std::string> extensions;
    std::optional<std::array<uint8_t, 16>> uuid;

    bool has(std::string_view extension) const;
};

std::string_view name_of(DeviceKind kind);

/// Every usable device of every platform. If there is none, throws an `Error` that says what to install.
std::vector<Device> list_devices();

/// By index or by part of the name, in any letter case. An empty wish picks the best GPU, or failing that any device.
Device choose_device(std::span<const Device> devices, std::string_view wish);

/// The same for "all", or for wishes with commas between them. Each device comes once.
std::vector<Device> choose_devices(std::span<const Device> devices, std::string_view wishes);
/// Whether it takes `choose_devices` to read it.
bool names_several(std::string_view wishes);

}  // namespace gnomon
