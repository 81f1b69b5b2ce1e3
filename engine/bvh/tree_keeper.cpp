#include "engine/bvh/tree_keeper.h"

#include <numeric>
#include <thread>
#include <utility>

#include "engine/bvh/rebraid.h"
#include "engine/support/error.h"
#include "engine/support/futures.h"
#include "engine/support/pause.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

/// The host builds a tree for this many primitives within a few frames, so the device need not build one for the
/// meantime.
constexpr uint32_t few_primitives = 2048;
/// What each of the host's threads builds in a second. The device's builder takes over a second to compile.
constexpr uint32_t primitives_per_second = 150'000;
/// After an edit the host waits this long, as the next edit might only cancel its build again.
constexpr std::chrono::milliseconds pause_after_edit{250};

std::vector<uint32_t> numbers_below(size_t count) {
    std::vector<uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

}  // namespace

TreeKeeper::TreeKeeper(Compute& compute)
    : context_(compute.context),
      launcher_(compute.launcher),
      lists_(compute),
      width_(tree_width_for(context_.device())),
      device_builder_(compute) {
    PackedTree empty = pack({}, {}, width_);
    trees_.device.add(context_, empty);
    trees_.device.shape = empty.roots.front().shape;
}

TreeKeeper::~TreeKeeper() {
    stop_.request_stop();
}

size_t TreeKeeper::bytes() const {
    return device_builder_.scratch_bytes() + bytes_in(trees_.device.nodes, trees_.device.leaves, trees_.subtrees);
}

void TreeKeeper::clear_spare() {
    spare_ = {{{width_}, std::move(spare_.device.nodes), std::move(spare_.device.leaves)}};
}

void TreeKeeper::rebuild(const TreeSource& source, Builder builder) {
    const Stopwatch watch;
    const auto build = [&](Builder by) {
        if (by == Builder::host) {
            spare_ = {};
            device_builder_.release_scratch();
        }
        clear_spare();
        add_missing_blases(source, by, spare_);
        update_tlas(source, true, true, spare_);
    };
    // Where its kernels have yet to compile, the device is the slower builder. `adopt_better` starts compiling them
    // later.
    const bool is_host_sooner =
        builder == Builder::automatic && !source.levels.is_two_level() &&
        source.buffers.counts.primitives > few_primitives &&
        source.buffers.counts.primitives < primitives_per_second * std::thread::hardware_concurrency() &&
        device_builder_.must_compile(width_);
    must_start_compiling_ = is_host_sooner;
    try {
        build(is_host_sooner ? Builder::host : builder);
    } catch (const Error&) {
        spare_ = {};
        device_builder_.release_scratch();
        if (builder != Builder::automatic) throw;
        // The host needs no scratch memory on the device. A lost device fails again.
        build(Builder::host);
    }
    std::swap(trees_, spare_);
    build_ms_ = watch.ms();
    if (trees_.built_by == Builder::host) spare_ = {};
    cancel_host_build();
    if (builder == Builder::automatic && trees_.built_by == Builder::device) start_host_build(source);
    geometry_ = source.scene.geometry;
}

void TreeKeeper::follow(const TreeSource& source, Builder builder, bool has_deformed) {
    const bool has_new_trees = trees_.roots.size() < source.levels.ranges().size();
    if (has_new_trees) add_missing_blases(source, builder, trees_);
    update_tlas(source, has_new_trees, has_deformed, trees_);
    if (builder == Builder::automatic && trees_.built_by == Builder::device && !expects_better())
        start_host_build(source);
}

bool TreeKeeper::adopt_better(const TreeSource& source) {
    if (std::exchange(must_start_compiling_, false)) device_builder_.start_compiling(width_);
    std::erase_if(stopping_, is_ready<std::future<HostTrees>>);
    if (!host_build_.valid() || !is_ready(host_build_)) return false;
    HostTrees built = host_build_.get();
    spare_ = {};
    device_builder_.release_scratch();
    const Stopwatch watch;
    Trees better{{{width_}}};
    const std::vector<uint32_t> ranges = numbers_below(built.trees.roots.size());
    add_from_host(source.levels, ranges, std::move(built.trees), better);
    add_missing_blases(source, Builder::automatic, better);
    update_tlas(source, true, true, better);
    trees_ = std::move(better);
    build_ms_ = built.ms + watch.ms();
    if (trees_.built_by == Builder::device) start_host_build(source);
    return true;
}

void TreeKeeper::add_missing_blases(const TreeSource& source, Builder builder, Trees& trees) {
    const std::vector<PrimitiveRange>& ranges = source.levels.ranges();
    const bool is_forced = builder == Builder::device && !source.levels.is_two_level();
    std::vector<uint32_t> for_host;
    std::vector<uint32_t> for_device;
    for (auto index = static_cast<uint32_t>(trees.roots.size()); index < ranges.size(); ++index) {
        const bool is_worth_it =
            builder != Builder::host && ranges[index].count > few_primitives && !ranges[index].deforms;
        (is_forced || is_worth_it ? for_device : for_host).push_back(index);
    }
    trees.roots.resize(ranges.size());
    if (!for_device.empty()) device_builder_.start_compiling(width_);
    if (!for_host.empty())
        add_from_host(source.levels, for_host, build_on_host(source.scene, source.levels, for_host, width_), trees);
    for (const uint32_t index : for_device) {
        const Box bounds = source.levels.is_two_level() ? box_of(source.scene, ranges[index]) : source.bounds;
        trees.roots[index] = device_builder_.add(source.buffers, ranges[index], bounds, trees.device);
        trees.built_by = Builder::device;
    }
}

void TreeKeeper::add_from_host(const Levels& levels, std::span<const uint32_t> ranges, PackedTree built, Trees& trees) {
    const size_t first_word = trees.device.node_words;
    trees.device.add(context_, built);
    trees.roots.resize(std::max<size_t>(trees.roots.size(), ranges.back() + 1));
    std::vector<TreeRoot> deforming;
    for (size_t i = 0; i < ranges.size(); ++i) {
        trees.roots[ranges[i]] = built.roots[i];
        if (levels.ranges()[ranges[i]].deforms) deforming.push_back(built.roots[i]);
    }
    // All deforming meshes are in the first batch of BLASes, so one refitter covers them.
    if (!deforming.empty()) trees.refitter = {context_, built, first_word, deforming};
}

void TreeKeeper::update_tlas(const TreeSource& source, bool has_new_trees, bool has_deformed, Trees& trees) {
    if (!source.levels.is_two_level()) {
        trees.device.shape = trees.roots.front().shape;
        return;
    }
    if (has_deformed) launcher_.run([&] { trees.refitter.refit(lists_, source.buffers, trees.device); });
    if (has_new_trees) {
        trees.subtrees = {context_, rebraid(source.scene, source.levels, trees.device, trees.roots), "the instances"};
        for (const TreeRoot& root : trees.roots) {
            trees.deepest.stack_entries = std::max(trees.deepest.stack_entries, root.shape.stack_entries);
            trees.deepest.cost = std::max(trees.deepest.cost, root.shape.cost);
        }
    }
    const TreeShape tlas = device_builder_.build_tlas(source.buffers, trees.subtrees, source.bounds, trees.device);
    // The TLAS and the BLAS each count the sentinel at the bottom of the stack.
    trees.device.shape = {width_, tlas.stack_entries + trees.deepest.stack_entries - 1, tlas.cost + trees.deepest.cost};
}

void TreeKeeper::start_host_build(const TreeSource& source) {
    const auto delay = geometry_.lock() == source.scene.geometry ? pause_after_edit : std::chrono::milliseconds(0);
    stop_ = {};
    host_build_ = std::async(std::launch::async, [scene = source.scene, levels = source.levels, delay, width = width_,
                                                  stop = stop_.get_token()] {
        if (!pause(delay, stop)) return HostTrees();
        const Stopwatch watch;
        return HostTrees{build_on_host(scene, levels, numbers_below(levels.ranges().size()), width, stop), watch.ms()};
    });
}

void TreeKeeper::cancel_host_build() {
    stop_.request_stop();
    std::erase_if(stopping_, is_ready<std::future<HostTrees>>);
    if (host_build_.valid()) stopping_.push_back(std::move(host_build_));
}

}  // namespace gnomon
