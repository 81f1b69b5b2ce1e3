#include "engine/bvh/tree_keeper.h"

#include "engine/support/error.h"
#include "engine/support/pause.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

/// The host builds a tree for this many primitives within a few frames, so there is nothing to bridge.
constexpr uint32_t few_primitives = 2048;
/// After an edit the host waits this long, as the next one of a drag would only stop it again.
constexpr std::chrono::milliseconds pause_after_edit{250};

template <class Value>
bool is_ready(const std::future<Value>& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

TreeKeeper::TreeKeeper(Compute& compute)
    : context_(compute.context),
      device_builder_(compute),
      tree_(upload(context_, build_on_host({}, tree_width_for(context_.device())))) {}

TreeKeeper::~TreeKeeper() {
    stop_.request_stop();
}

void TreeKeeper::rebuild(const Scene& scene, const PrimitiveBuffers& buffers, Builder builder) {
    if (builder == Builder::automatic && buffers.counts.primitives <= few_primitives) builder = Builder::host;
    if (builder != Builder::host) {
        try {
            build_on_device(buffers);
        } catch (const Error&) {
            // The host needs no scratch memory on the device. A lost device fails again below.
            spare_ = {};
            device_builder_.release_scratch();
            if (builder == Builder::device) throw;
            builder = Builder::host;
        }
    }
    if (builder == Builder::host) {
        const Stopwatch watch;
        take({build_on_host(scene, tree_.shape.width), watch.ms()});
    }
    drop_better();
    if (builder == Builder::automatic) start_better(scene);
    geometry_ = scene.geometry;
}

bool TreeKeeper::adopt_better() {
    std::erase_if(stopping_, is_ready<HostTree>);
    if (!better_.valid() || !is_ready(better_)) return false;
    take(better_.get());
    return true;
}

void TreeKeeper::build_on_device(const PrimitiveBuffers& buffers) {
    const Stopwatch watch;
    device_builder_.build(buffers, tree_.shape.width, spare_);
    build_ms_ = watch.ms();
    built_by_ = Builder::device;
    std::swap(tree_, spare_);
}

void TreeKeeper::take(const HostTree& built) {
    spare_ = {};
    device_builder_.release_scratch();
    const Stopwatch watch;
    tree_ = upload(context_, built.tree);
    build_ms_ = built.ms + watch.ms();
    built_by_ = Builder::host;
}

void TreeKeeper::start_better(const Scene& scene) {
    const auto delay = geometry_.lock() == scene.geometry ? pause_after_edit : std::chrono::milliseconds(0);
    stop_ = {};
    better_ = std::async(std::launch::async, [scene, delay, width = tree_.shape.width, stop = stop_.get_token()] {
        if (!pause(delay, stop)) return HostTree();
        const Stopwatch watch;
        return HostTree{build_on_host(scene, width, stop), watch.ms()};
    });
}

void TreeKeeper::drop_better() {
    stop_.request_stop();
    std::erase_if(stopping_, is_ready<HostTree>);
    if (better_.valid()) stopping_.push_back(std::move(better_));
}

}  // namespace gnomon
