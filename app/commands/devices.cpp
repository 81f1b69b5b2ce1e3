#include <algorithm>
#include <functional>

#include "app/commands/commands.h"
#include "app/commands/output/json_output.h"
#include "engine/compute/device_choice.h"
#include "engine/support/text.h"
#include "platform/gl_sharing.h"

namespace gnomon {
namespace {

Json describe(const Device& device, bool is_default) {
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

void print(const Device& device, bool is_default) {
    const auto row = [](std::string_view name, const auto& value) { fmt::print("   {:<15}{}\n", name, value); };
    const auto& sides = device.max_group_sides;
    fmt::print("{}: {} ({}{})\n", device.index, device.name, name_of(device.kind), is_default ? ", the default" : "");
    if (!device.is_usable()) row("unusable", device.unusable_because);
    row("platform", device.platform_name);
    row("driver", device.driver);
    row("version", device.version);
    row("compute units", fmt::format("{} at {} MHz", device.compute_units, device.clock_mhz));
    row("memory", fmt::format("{}, at most {} in one buffer", bytes_text(device.global_memory),
                              bytes_text(device.max_allocation)));
    row("local memory", bytes_text(device.local_memory));
    row("work-groups", fmt::format("{} items, at most {}x{}x{}", device.max_group_items, sides[0], sides[1], sides[2]));
    row("GL sharing", device.has(platform::gl_sharing_extension()) ? "yes" : "no");
}

}  // namespace

void run_devices(const Options& options) {
    const std::vector<Device> devices = list_devices();
    const bool has_default = std::any_of(devices.begin(), devices.end(), std::mem_fn(&Device::is_usable));
    const size_t best = has_default ? choose_device(devices, "").index : devices.size();
    std::vector<Json> list;
    for (const Device& device : devices) {
        if (options.json) {
            list.push_back(describe(device, device.index == best));
        } else {
            print(device, device.index == best);
        }
    }
    if (options.json) print_json({{"devices", list}});
}

}  // namespace gnomon
