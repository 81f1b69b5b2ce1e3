#pragma once

#include "engine/bvh/box.h"
#include "engine/bvh/device_tree.h"
#include "engine/compute/sort.h"
#include "kernels/build/build_types.h"
#include "kernels/common/scene_types.h"

namespace gnomon {

/// What a tree is built from: a scene that is already on the device.
struct PrimitiveBuffers {
    const Buffer<vec4>& vertices;
    const Buffer<shared::uint4>& primitives;
    const Buffer<vec4>& spheres;
    const Buffer<shared::Part>& parts;
    shared::SceneCounts counts;
    Box bounds;  ///< holds every primitive, in device coordinates; may be a little loose
};

/// Builds trees on the device, in the same format as the host's: much sooner, and somewhat slower to trace.
class DeviceBuilder {
public:
    /// `group_items` is as for `ListLauncher`.
    explicit DeviceBuilder(Compute& compute, uint32_t group_items = 0);

    /// Waits until the tree is there, so it is not for use inside `Launcher::run`. It keeps its scratch buffers and
    /// reuses those of `into`: building again after objects have moved allocates nothing. If it throws, `into` is of
    /// no use.
    void build(const PrimitiveBuffers& scene, uint32_t width, DeviceTree& into);

    void release_scratch();

private:
    struct Scratch {
        explicit Scratch(const ListLauncher& lists) : scanner(lists), sorter(lists) {}

        Scanner scanner;
        Sorter sorter;
        Buffer<uint8_t> partners;
        Buffer<uint32_t> starts;
        /// After the sort, the keys of these two hold the clusters and each round's survivors.
        KeyedList order;
        KeyedList spare;
        Buffer<uint32_t> survivor_counts;
        Buffer<shared::Fork> forks;
        Buffer<shared::BuildState> state;
    };

    /// Returns the number of leaves.
    uint32_t pair_triangles(const PrimitiveBuffers& scene);
    void make_leaves(const PrimitiveBuffers& scene, uint32_t leaf_count, DeviceTree& tree);
    void cluster(uint32_t leaf_count, const DeviceTree& tree);
    void collapse(uint32_t leaf_count, uint32_t width, DeviceTree& tree);

    Launcher& launcher_;
    ListLauncher lists_;
    std::optional<Scratch> scratch_;
};

}  // namespace gnomon
