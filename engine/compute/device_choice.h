#pragma once

#include <functional>

#include "engine/compute/context.h"

namespace gnomon {

/// The devices to try, in order. A selector is an index or part of a name, in any letter case, and gives one device. An
/// empty selector gives all devices that can run Gnomon, the best GPU first. Throws an `Error` with the reason if there
/// is none.
std::vector<Device> candidates_for(std::span<const Device> devices, std::string_view selector);

/// The first of `candidates_for`.
Device choose_device(std::span<const Device> devices, std::string_view selector);

/// The devices for "all", or for selectors with commas between them. Each device comes once.
std::vector<Device> choose_devices(std::span<const Device> devices, std::string_view selectors);
/// Whether `selectors` is "all" or a list, and so needs `choose_devices`.
bool names_several(std::string_view selectors);

/// Runs `work` on one candidate after another until its kernels compile, and tells `warn` of each that is passed over.
void on_first_that_builds(std::span<const Device> candidates, const std::function<void(const Device&)>& work,
                          const std::function<void(std::string_view)>& warn);

}  // namespace gnomon
