#pragma once

#include <algorithm>

#include "engine/compute/compute.h"
#include "kernels/common/group_types.h"

namespace gnomon {

/// Divides and rounds up: how many parts of `part_size` it takes to hold `count`.
constexpr uint32_t divide_round_up(uint32_t count, uint32_t part_size) {
    return count / part_size + (count % part_size != 0 ? 1 : 0);
}

/// Work in which each work-group takes one tile of a list: see kernels/common/group.h.
struct Tiles {
    uint32_t count = 1;
    uint32_t size = 1;
};

/// Launches kernels over lists, inside `Launcher::run`, in groups that fit each kernel.
class ListLauncher {
public:
    /// `group_items` is the preferred work-group size, and 0 leaves it to the kind of device.
    explicit ListLauncher(Compute& compute, uint32_t group_items = 0)
        : compute_(compute), preferred_items_(group_items) {
        // A CPU runs a work-group's items one after another, so more of them only add to what it keeps across barriers.
        if (preferred_items_ == 0)
            preferred_items_ = compute.context.device().kind == DeviceKind::cpu ? 32 : MAX_GROUP_ITEMS;
    }

    const Context& context() const { return compute_.context; }
    KernelLibrary& kernels() const { return compute_.kernels; }
    Kernel& kernel(const KernelName& name, const Defines& defines = {}) const {
        return compute_.kernels.get(name, defines);
    }

    template <class... Arguments>
    void per_item(Kernel& kernel, uint32_t items, const Arguments&... arguments) const {
        compute_.launcher.launch(kernel, {.items = {items, 1}, .group = group_for(kernel), .is_timed = false},
                                 arguments...);
    }

    template <class... Arguments>
    void per_tile(Kernel& kernel, Tiles tiles, const Arguments&... arguments) const {
        const Size group = group_for(kernel);
        const double weight = divide_round_up(tiles.size, group.width);
        compute_.launcher.launch(
            kernel, {.items = {tiles.count * group.width, 1}, .group = group, .weight = weight, .is_timed = false},
            arguments...);
    }

    /// Waits for the launches so far.
    template <class Element>
    Element read(const Buffer<Element>& buffer, size_t index = 0) const {
        compute_.launcher.settle();
        Element element{};
        buffer.read(std::span(&element, 1), index);
        return element;
    }

private:
    Size group_for(const Kernel& kernel) const {
        const Size group{std::min<uint32_t>(preferred_items_, MAX_GROUP_ITEMS), 1};
        const std::optional<Refusal> refusal = plan_launch({group, group}, kernel.limits).refusal;
        return refusal ? refusal->nearest.value_or(group) : group;
    }

    Compute& compute_;
    uint32_t preferred_items_;
};

}  // namespace gnomon
