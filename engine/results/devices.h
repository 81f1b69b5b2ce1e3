#pragma once

#include <algorithm>
#include <functional>

#include "engine/compute/device_choice.h"
#include "engine/results/json.h"

namespace gnomon {

/// The index of the default device, if any device is usable.
inline std::optional<size_t> default_among(const std::vector<Device>& devices) {
    if (std::none_of(devices.begin(), devices.end(), std::mem_fn(&Device::is_usable))) return std::nullopt;
    return choose_device(devices, "").index;
}

inline Json json_of(const Device& device, bool is_default) {
    return Json::object({{"index", device.index},
                         {"name", device.name},
                         {"type", name_of(device.kind)},
                         {"default", is_default},
                         {"unusable", device.is_usable() ? Json() : Json(device.unusable_because)},
                         {"vendor", device.vendor},
                         {"platform", device.platform_name},
                         {"driver", device.driver},
                         {"version", device.version},
                         {"compute_units", device.compute_units},
                         {"global_memory", device.global_memory},
                         {"max_allocation", device.max_allocation},
                         {"local_memory", device.local_memory},
                         {"max_work_group", device.max_group_items},
                         {"max_work_items", std::vector(device.max_group_sides.begin(), device.max_group_sides.end())},
                         {"extensions", device.extensions}});
}

inline Json json_of(const std::vector<Device>& devices) {
    const std::optional<size_t> best = default_among(devices);
    return json_list(devices, [&](const Device& device) { return json_of(device, device.index == best); });
}

}  // namespace gnomon
