#pragma once

#include <future>
#include <stop_token>

#include "engine/bvh/device_builder.h"
#include "engine/scene/scene.h"

namespace gnomon {

/// Who builds the tree.
enum class Builder : uint8_t {
    automatic,  ///< the device at once, and the host in the background
    host,
    device,
};
inline constexpr std::array<std::string_view, 3> builder_names{"auto", "host", "device"};

/// Holds the tree of a scene that changes, and gets each new one from the builder that is asked for.
class TreeKeeper {
public:
    /// It starts with the tree of an empty scene. `compute` must outlive it.
    explicit TreeKeeper(Compute& compute);
    ~TreeKeeper();
    TreeKeeper(const TreeKeeper&) = delete;
    TreeKeeper& operator=(const TreeKeeper&) = delete;

    /// `buffers` hold `scene` on the device. If this throws, the last tree stays.
    void rebuild(const Scene& scene, const PrimitiveBuffers& buffers, Builder builder);
    /// Whether the host is still at work on a better tree.
    bool expects_better() const { return better_.valid(); }
    /// Takes the better tree if it is ready, and says whether it did.
    bool adopt_better();

    const DeviceTree& tree() const { return tree_; }
    /// `Builder::host` or `Builder::device`.
    Builder built_by() const { return built_by_; }
    double build_ms() const { return build_ms_; }

private:
    struct HostTree {
        PackedTree tree;
        double ms = 0;
    };

    void build_on_device(const PrimitiveBuffers& buffers);
    void take(const HostTree& built);
    void start_better(const Scene& scene);
    void drop_better();

    const Context& context_;
    DeviceBuilder device_builder_;
    DeviceTree tree_;
    /// The device builds into this and then swaps, so that a drag allocates nothing and a failure spoils nothing.
    DeviceTree spare_;
    Builder built_by_ = Builder::host;
    double build_ms_ = 0;
    std::weak_ptr<const Geometry> geometry_;
    std::stop_source stop_;
    std::future<HostTree> better_;
    /// Builds that were told to stop. Waiting for them would stall a drag.
    std::vector<std::future<HostTree>> stopping_;
};

}  // namespace gnomon
