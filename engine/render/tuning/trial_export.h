#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/compute/device.h"
#include "engine/render/tuning/trial.h"

namespace gnomon {

nlohmann::ordered_json reasons_as_json(std::span<const Reason> reasons);

/// Every trial as a row or as an object, with the device, its driver, and the size at which the trials were timed.
std::string trials_as_csv(std::span<const Trial> trials, const Device& device, Size size);
std::string trials_as_json(std::span<const Trial> trials, const Device& device, Size size);

}  // namespace gnomon
