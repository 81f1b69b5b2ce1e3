#include "engine/results/devices.h"
#include "app/commands/commands.h"
#include "engine/compute/device_choice.h"
#include "engine/platform/gl_sharing.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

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
    if (options.json) return print_json({{"devices", json_of(devices)}});
    const std::optional<size_t> best = default_among(devices);
    for (const Device& device : devices) print(device, device.index == best);
}

}  // namespace gnomon
