#pragma once

#include <optional>
#include <string_view>

#include "engine/compute/device.h"
#include "engine/compute/plan.h"

namespace gnomon {

/// What one compute unit holds at once, where that is known: on NVIDIA's cards.
std::optional<UnitCapacity> unit_capacity_of(const Device& device);

/// How many registers an item of that kernel takes, as NVIDIA's assembler states it in a build log.
std::optional<uint32_t> registers_in_log(std::string_view log, std::string_view kernel);

/// The most registers that a work-item may take for its kernel to keep the occupancy that it has with so many.
uint32_t registers_at_same_occupancy(uint32_t registers);

struct Occupancy {
    uint32_t groups = 0;  ///< the work-groups that are resident on one compute unit
    double fraction = 0;  ///< of the warps that the unit could hold. A part-filled warp counts as a whole one
    std::string_view limited_by;
};

/// The occupancy of work-groups with that many work-items and bytes of local memory, if the driver reports enough to
/// compute it.
std::optional<Occupancy> occupancy_of(const Limits& limits, size_t group_items, uint64_t local_bytes);

}  // namespace gnomon
