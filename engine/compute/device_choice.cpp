#include "engine/compute/device_choice.h"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "engine/compute/drivers.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// A GPU beats a CPU, a discrete GPU beats an integrated one, and then size decides.
auto rank(const Device& device) {
    return std::tuple(device.kind == DeviceKind::gpu, !device.shares_host_memory,
                      uint64_t{device.compute_units} * device.clock_mhz);
}

bool means_all(std::string_view selectors) {
    return lower_case(selectors) == "all";
}

std::string listed(std::span<const Device> devices) {
    std::string lines;
    for (const Device& device : devices) {
        lines += fmt::format("\n  {}: {}", device.index, device.name);
        if (!device.is_usable()) lines += fmt::format(" ({})", device.unusable_because);
    }
    return lines;
}

std::vector<Device> best_first(std::span<const Device> devices) {
    std::vector<Device> usable;
    std::copy_if(devices.begin(), devices.end(), std::back_inserter(usable), std::mem_fn(&Device::is_usable));
    if (usable.empty()) fail("no OpenCL device can run Gnomon:{}{}", listed(devices), driver_advice());
    std::stable_sort(usable.begin(), usable.end(), [](const Device& a, const Device& b) { return rank(a) > rank(b); });
    return usable;
}

const Device& named(std::span<const Device> devices, std::string_view selector) {
    size_t index = 0;
    const auto [end, error] = std::from_chars(selector.data(), selector.data() + selector.size(), index);
    const bool is_number = error == std::errc() && end == selector.data() + selector.size();
    if (is_number && index < devices.size()) return devices[index];

    // "4090" is part of a name, but "2" is an index that is out of range.
    const bool may_be_name = !is_number || selector.size() >= 3;
    const Device* found = nullptr;
    for (const Device& device : devices) {
        const std::string names = lower_case(device.name + '\n' + device.platform_name + '\n' + device.version);
        // Mesa lists one card under two drivers, of which one will do.
        const bool is_better = found == nullptr || (!found->is_usable() && device.is_usable());
        if (may_be_name && is_better && names.find(lower_case(selector)) != std::string::npos) found = &device;
    }
    if (found == nullptr)
        fail("no OpenCL device matches \"{}\". Give --device an index or part of a name:{}", selector, listed(devices));
    return *found;
}

}  // namespace

std::vector<Device> candidates_for(std::span<const Device> devices, std::string_view selector) {
    return selector.empty() ? best_first(devices) : std::vector{require_usable(named(devices, selector))};
}

Device choose_device(std::span<const Device> devices, std::string_view selector) {
    return candidates_for(devices, selector).front();
}

bool names_several(std::string_view selectors) {
    return means_all(selectors) || split(selectors, ',').size() > 1;
}

std::vector<Device> choose_devices(std::span<const Device> devices, std::string_view selectors) {
    if (means_all(selectors)) return best_first(devices);
    std::vector<Device> chosen;
    for (const std::string_view selector : split(selectors, ',')) {
        Device device = choose_device(devices, selector);
        if (std::none_of(chosen.begin(), chosen.end(), [&](const Device& each) { return each.index == device.index; }))
            chosen.push_back(std::move(device));
    }
    return chosen;
}

void on_first_that_builds(std::span<const Device> candidates, const std::function<void(const Device&)>& work,
                          const std::function<void(std::string_view)>& warn) {
    for (; candidates.size() > 1; candidates = candidates.subspan(1)) {
        try {
            return work(candidates.front());
        } catch (const BuildError& error) {
            warn(fmt::format("{}\nDevice {} ({}) is taken instead.", error.what(), candidates[1].index,
                             candidates[1].name));
        }
    }
    work(candidates.front());
}

}  // namespace gnomon
