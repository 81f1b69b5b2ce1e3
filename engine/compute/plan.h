#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include <glm/vec3.hpp>

#include "engine/support/size.h"

namespace gnomon {

/// The maximum that is resident on one compute unit at once.
struct UnitCapacity {
    uint32_t items = 0;
    uint32_t groups = 0;
    uint32_t local_bytes = 0;
    uint32_t local_bytes_of_a_group = 0;  ///< reserved by the driver for each work-group
};

/// What a kernel may use on a device.
struct Limits {
    std::string kernel;
    std::string device;
    size_t kernel_group_items = 0;  ///< may be below the device's
    size_t device_group_items = 0;
    std::array<size_t, 3> group_sides{};
    size_t preferred_multiple = 1;
    uint64_t kernel_private_bytes = 0;  ///< for each item
    uint64_t kernel_local_bytes = 0;    ///< what the kernel itself declares, for each group
    uint64_t device_local_bytes = 0;
    std::optional<uint32_t> registers;  ///< for each item, where the driver tells
    std::optional<UnitCapacity> unit;
    std::optional<Size> required_group;  ///< if the kernel has `reqd_work_group_size`
};

/// The local memory that each work-item needs on top of what the kernel declares.
struct LocalNeed {
    std::string_view purpose;  ///< such as "the stack"
    uint32_t entries = 0;
    uint32_t entry_bytes = 0;
};

/// The work-items to run, and the requested work-group shape.
struct Work {
    Size items;
    Size group;
    /// Items along a third axis. They all belong to one work-group.
    uint32_t layers = 1;
    /// The cost of each work-item relative to the kernel's usual cost, such as the number of lights.
    double weight = 1;
    LocalNeed local;
    /// Timing a launch takes longer than a brief launch does. If this is false, launches that are known to be brief are
    /// not timed.
    bool is_timed = true;
    /// The `local` arguments of a user's kernel, which come on top of `local`.
    LocalNeed local_arrays;
    /// For a user's kernel, which takes its place from `get_global_id` and not from its `Launch`. Each tile's corner is
    /// added to it.
    std::optional<glm::uvec3> global_offset;
    /// For a user's kernel, whose tally counts its subscripts beyond an image of this length.
    uint32_t image_length = 0;
};

/// Why a work-group cannot run.
struct Refusal {
    std::string reason;           ///< whole sentences, which name the limit and `nearest`
    std::optional<Size> nearest;  ///< the closest shape that fits
};

struct Plan {
    Size padded;               ///< the items, rounded up to whole groups
    double idle_fraction = 0;  ///< of the padded items
    uint64_t local_bytes = 0;  ///< for each group, in all
    std::optional<Refusal> refusal;
};

/// The maximum number of work-items that a work-group may have across its first two axes, under every limit.
size_t max_items(const Work& work, const Limits& limits);

/// Every launch is planned here.
Plan plan_launch(const Work& work, const Limits& limits);

/// A rectangle of whole work-groups, counted in items: one launch.
struct Tile {
    uint32_t x = 0;
    uint32_t y = 0;
    Size size;
};

/// The tile that follows `done` (an empty one at the start), or nothing at the end. It holds `item_limit` items at
/// most, but never less than one group.
std::optional<Tile> next_tile(Size padded, Size group, const Tile& done, size_t item_limit);

}  // namespace gnomon
