#pragma once

#include <future>
#include <stop_token>

#include "engine/bvh/builder.h"
#include "engine/bvh/refitter.h"

namespace gnomon {

/// A scene, and the same on the device.
struct TreeSource {
    const Scene& scene;
    const Levels& levels;
    PrimitiveBuffers buffers;
    Box bounds;  ///< of most of the scene, in the device's coordinates
};

/// Holds the BLASes and the TLAS of a scene that changes, and gets each new BLAS from the builder that is asked for.
/// The device always builds the TLAS, and the host always builds the BLASes of meshes that deform.
class TreeKeeper {
public:
    /// It starts with the tree of an empty scene. `compute` must outlive it.
    explicit TreeKeeper(Compute& compute);
    ~TreeKeeper();
    TreeKeeper(const TreeKeeper&) = delete;
    TreeKeeper& operator=(const TreeKeeper&) = delete;

    /// If this throws, the last trees stay.
    void rebuild(const TreeSource& source, Builder builder);
    /// Call this after instances have changed. It builds a BLAS for each newly lifted object, and rebuilds the TLAS. If
    /// this throws, only `rebuild` helps.
    void follow(const TreeSource& source, Builder builder, bool has_deformed);
    /// Whether the host is still at work on better trees.
    bool expects_better() const { return host_build_.valid(); }
    /// Swaps in the host's trees if they are ready, and returns whether it did.
    bool adopt_better(const TreeSource& source);

    const DeviceTree& tree() const { return trees_.device; }
    /// `Builder::device` if the device has built any of the BLASes, and else `Builder::host`.
    Builder built_by() const { return trees_.built_by; }
    double build_ms() const { return build_ms_; }
    /// The device memory in use, including the scratch buffers for rebuilding.
    size_t bytes() const;

private:
    struct Trees {
        DeviceTree device;
        std::vector<TreeRoot> roots;  ///< the BLAS of each range
        Refitter refitter;
        Buffer<shared::Subtree> subtrees;
        TreeShape deepest;  ///< the maximum stack and cost over the BLASes
        Builder built_by = Builder::host;
    };
    struct HostTrees {
        PackedTree trees;
        double ms = 0;
    };

    /// Empties `spare_`, but keeps its memory.
    void clear_spare();
    void add_missing_blases(const TreeSource& source, Builder builder, Trees& trees);
    void add_from_host(const Levels& levels, std::span<const uint32_t> ranges, PackedTree built, Trees& trees);
    void update_tlas(const TreeSource& source, bool has_new_trees, bool has_deformed, Trees& trees);
    void start_host_build(const TreeSource& source);
    void cancel_host_build();

    const Context& context_;
    Launcher& launcher_;
    ListLauncher lists_;
    uint32_t width_;
    DeviceBuilder device_builder_;
    Trees trees_;
    /// New trees are built in this and then swapped, so that a failure spoils nothing.
    Trees spare_;
    double build_ms_ = 0;
    bool must_start_compiling_ = false;
    std::weak_ptr<const Geometry> geometry_;
    std::stop_source stop_;
    std::future<HostTrees> host_build_;
    /// Builds that were told to stop. Waiting for them would stall the picture.
    std::vector<std::future<HostTrees>> stopping_;
};

}  // namespace gnomon
