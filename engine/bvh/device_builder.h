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
    const Buffer<shared::Instance>& instances;
    shared::SceneCounts counts;
};

/// Builds BVHs on the device by PLOC (parallel locally-ordered clustering), in the same format as the host's SAH
/// builder. They are ready much sooner, and are somewhat slower to trace.
class DeviceBuilder {
public:
    /// `group_items` is as for `ListLauncher`.
    explicit DeviceBuilder(Compute& compute, uint32_t group_items = 0);

    // `add` and `build_tlas` wait until the tree is built, so they are not for use inside `Launcher::run`. The scratch
    // buffers are kept, so building again allocates nothing. `bounds` hold most of the primitives, and `into` must have
    // its width set.

    /// Builds a BLAS, and appends it to those in `into`.
    TreeRoot add(const PrimitiveBuffers& scene, const PrimitiveRange& range, const Box& bounds, DeviceTree& into);
    TreeShape build_tlas(const PrimitiveBuffers& scene, const Buffer<shared::Subtree>& subtrees, const Box& bounds,
                         DeviceTree& into);

    /// Starts compiling the kernels that `add` needs, in parallel.
    void start_compiling(uint32_t width);
    /// Whether `add` would have to wait for the compiler.
    bool must_compile(uint32_t width) const;

    size_t scratch_bytes() const;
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
        Buffer<shared::BinaryNode> binary_nodes;
        Buffer<shared::BuildState> state;
    };

    void start(uint32_t leaf_count, DeviceTree& tree);
    /// Returns the number of leaves.
    uint32_t pair_triangles(const PrimitiveBuffers& scene, const PrimitiveRange& range);
    void make_leaves(const PrimitiveBuffers& scene, const PrimitiveRange& range, const Box& bounds, uint32_t leaf_count,
                     const DeviceTree& tree);
    void cluster(uint32_t leaf_count, const DeviceTree& tree);
    /// Collapses the binary BVH into wide nodes. Returns the number of words that all nodes take, with those of earlier
    /// trees.
    size_t collapse(uint32_t leaf_count, const DeviceTree& tree, TreeShape& shape);

    Launcher& launcher_;
    ListLauncher lists_;
    std::optional<Scratch> scratch_;
};

}  // namespace gnomon
