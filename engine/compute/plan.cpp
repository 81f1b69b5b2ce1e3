#include "engine/compute/plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.h"

namespace gnomon {
namespace {

uint32_t round_up(uint32_t value, uint32_t step) {
    return static_cast<uint32_t>((uint64_t{value} + step - 1) / step * step);
}

uint64_t bytes_per_item(const LocalNeed& need) {
    return uint64_t{need.entries} * need.entry_bytes;
}

LocalNeed whole_local_need(const Work& work) {
    if (bytes_per_item(work.local_arrays) == 0) return work.local;
    if (bytes_per_item(work.local) == 0) return work.local_arrays;
    return {"the stack with the local arrays", 1,
            static_cast<uint32_t>(bytes_per_item(work.local) + bytes_per_item(work.local_arrays))};
}

/// Halves the longer side until the group fits: that keeps its size a multiple of the warp size if the requested one
/// was.
std::optional<Size> nearest_fit(const Work& work, const Limits& limits) {
    const size_t item_limit = max_items(work, limits);
    if (item_limit == 0) return std::nullopt;
    if (limits.required_group)
        return limits.required_group->area() <= item_limit ? limits.required_group : std::nullopt;
    Size group{static_cast<uint32_t>(std::clamp<size_t>(work.group.width, 1, limits.group_sides[0])),
               static_cast<uint32_t>(std::clamp<size_t>(work.group.height, 1, limits.group_sides[1]))};
    while (group.area() > item_limit) {
        const bool wide = group.width > group.height;
        uint32_t& side = wide ? group.width : group.height;
        const auto exact = static_cast<uint32_t>(item_limit / (wide ? group.height : group.width));
        const size_t multiple = std::max<size_t>(limits.preferred_multiple, 1);
        const bool worth_keeping = group.area() % multiple == 0 && group.area() / 2 % multiple == 0;
        side = worth_keeping ? side / 2 : std::max(side / 2, exact);
    }
    return group;
}

/// Why the work-group cannot run, or empty if it can.
std::string refusal_reason(const Work& work, const Limits& limits) {
    const std::array<size_t, 3> sides{work.group.width, work.group.height, work.layers};
    if (work.group.area() == 0) return "a work-group needs at least one item along each side";
    if (limits.required_group && work.group != limits.required_group) return "its reqd_work_group_size names another";
    for (size_t axis = 0; axis < 3; ++axis) {
        // Where the limit on items is tighter than that on a side, it is the one to name.
        const bool has_tighter_limit = axis < 2 && max_items(work, limits) < limits.group_sides[axis];
        if (sides[axis] <= limits.group_sides[axis] || has_tighter_limit) continue;
        return fmt::format("the device's limit along {} is {} items", "xyz"[axis], limits.group_sides[axis]);
    }
    const size_t items = work.group.area() * work.layers;
    const size_t item_limit = max_items(work, limits) * work.layers;
    if (items <= item_limit) return "";
    // The tightest limit is the one to name.
    const size_t by_count = std::min(limits.device_group_items, limits.kernel_group_items);
    if (item_limit + work.layers > by_count && limits.kernel_local_bytes <= limits.device_local_bytes) {
        if (by_count == limits.device_group_items)
            return fmt::format("that is {} items and the device's limit is {}", items, by_count);
        return fmt::format(
            "that is {} items and this kernel's limit is {}, for the registers and private memory that each takes",
            items, by_count);
    }
    const LocalNeed need = whole_local_need(work);
    const uint64_t needed = items * bytes_per_item(need);
    const std::string own = fmt::format(", of which the kernel itself takes {}", bytes_text(limits.kernel_local_bytes));
    return fmt::format(
        "{} needs {} of local memory ({} items x {}{} bytes) and the device has {}{}, so the limit is {} "
        "items",
        need.purpose, bytes_text(needed), items, need.entries == 1 ? "" : fmt::format("{} entries x ", need.entries),
        need.entry_bytes, bytes_text(limits.device_local_bytes), needed <= limits.device_local_bytes ? own : "",
        item_limit);
}

}  // namespace

size_t max_items(const Work& work, const Limits& limits) {
    if (work.layers > limits.group_sides[2] || limits.kernel_local_bytes > limits.device_local_bytes) return 0;
    uint64_t items = std::min(limits.kernel_group_items, limits.device_group_items);
    if (const uint64_t each = bytes_per_item(whole_local_need(work)); each > 0) {
        items = std::min(items, (limits.device_local_bytes - limits.kernel_local_bytes) / each);
    }
    return items / work.layers;
}

Plan plan_launch(const Work& work, const Limits& limits) {
    if (const std::string why = refusal_reason(work, limits); !why.empty()) {
        const std::optional<Size> nearest = nearest_fit(work, limits);
        const std::string way_out =
            nearest ? fmt::format("{}x{} fits", nearest->width, nearest->height) : "No work-group fits";
        return {.refusal = Refusal{fmt::format("{} cannot run {}x{} work-groups on {}: {}. {}.", limits.kernel,
                                               work.group.width, work.group.height, limits.device, why, way_out),
                                   nearest}};
    }
    const Size padded{round_up(work.items.width, work.group.width), round_up(work.items.height, work.group.height)};
    const auto all = static_cast<double>(padded.area());
    return {.padded = padded,
            .idle_fraction = all > 0 ? 1 - static_cast<double>(work.items.area()) / all : 0,
            .local_bytes =
                limits.kernel_local_bytes + work.group.area() * work.layers * bytes_per_item(whole_local_need(work))};
}

std::optional<Tile> next_tile(Size padded, Size group, const Tile& done, size_t item_limit) {
    Tile tile{done.x + done.size.width, done.y, {}};
    if (tile.x == padded.width) tile = {0, done.y + done.size.height, {}};
    if (tile.y == padded.height || padded.area() == 0) return std::nullopt;

    const size_t groups = std::max<size_t>(item_limit / group.area(), 1);
    const size_t groups_across = padded.width / group.width;
    if (tile.x == 0 && groups >= groups_across) {
        const size_t rows = std::min<size_t>(groups / groups_across * group.height, padded.height - tile.y);
        tile.size = {padded.width, static_cast<uint32_t>(rows)};
    } else {
        const size_t columns = std::min<size_t>(groups * group.width, padded.width - tile.x);
        tile.size = {static_cast<uint32_t>(columns), group.height};
    }
    return tile;
}

}  // namespace gnomon
