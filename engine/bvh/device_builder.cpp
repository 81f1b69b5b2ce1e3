#include "engine/bvh/device_builder.h"

#include <cmath>

namespace gnomon {
namespace {

/// A wait costs as much as several launches that find nothing to do, so counts are only looked at this often.
constexpr uint32_t steps_between_waits = 8;

/// How many rounds it should take until the clusters fit one window, if each round leaves four fifths. Rounds are
/// launched for the count that was last seen, so a long list is looked at sooner.
uint32_t rounds_to_try(uint32_t clusters) {
    const double rounds = std::log(static_cast<double>(clusters) / CLUSTER_WINDOW) / std::log(5.0 / 4);
    constexpr uint32_t long_list = 1U << 16U;
    return std::min(static_cast<uint32_t>(rounds) + 2, clusters > long_list ? steps_between_waits : UINT32_MAX);
}

/// Only a node whose children are all leaves can have fewer than `width`, and it has at least two.
uint32_t most_nodes(uint32_t leaves, uint32_t width) {
    return leaves / 2 + leaves / 2 / (width - 1) + 1;
}

}  // namespace

DeviceBuilder::DeviceBuilder(Compute& compute, uint32_t group_items)
    : launcher_(compute.launcher), lists_(compute, group_items) {}

void DeviceBuilder::build(const PrimitiveBuffers& scene, uint32_t width, DeviceTree& into) {
    if (!scratch_) scratch_.emplace(lists_);
    launcher_.run([&] {
        const uint32_t leaf_count = pair_triangles(scene);
        const shared::BuildState start{.rounds = {{leaf_count, UINT32_MAX}}, .levels = {{0, 1}}, .root = NO_REFERENCE};
        scratch_->state.reserve(lists_.context(), 1, "the builder's counts");
        scratch_->state.write(std::span(&start, 1));
        make_leaves(scene, leaf_count, into);
        cluster(leaf_count, into);
        collapse(leaf_count, width, into);
    });
}

void DeviceBuilder::release_scratch() {
    scratch_.reset();
}

uint32_t DeviceBuilder::pair_triangles(const PrimitiveBuffers& scene) {
    Scratch& scratch = *scratch_;
    const uint32_t count = scene.counts.primitives;
    scratch.partners.reserve(lists_.context(), count, "the triangles' partners");
    scratch.starts.reserve(lists_.context(), size_t{count} + 1, "the triangles' leaves");
    if (count == 0) return 0;
    lists_.per_tile(lists_.kernel({"pair_triangles.cl", "pair_triangles"}),
                    {parts_for(count, MOST_GROUP_ITEMS), MOST_GROUP_ITEMS}, scene.vertices, scene.primitives, count,
                    scratch.partners, scratch.starts);
    scratch.scanner.scan(scratch.starts, count + 1);
    return lists_.read(scratch.starts, count);
}

void DeviceBuilder::make_leaves(const PrimitiveBuffers& scene, uint32_t leaf_count, DeviceTree& tree) {
    Scratch& scratch = *scratch_;
    scratch.order.reserve(lists_.context(), leaf_count);
    scratch.spare.reserve(lists_.context(), leaf_count);
    tree.leaves.reserve(lists_.context(), leaf_count, "the tree's triangles");
    const auto source = std::tie(scene.counts.triangles, scene.vertices, scene.primitives, scene.spheres, scene.parts,
                                 scratch.partners);
    lists_.per_item(lists_.kernel({"make_leaves.cl", "code_leaves"}), scene.counts.primitives, source, scratch.starts,
                    vec4(scene.bounds.min, 0), vec4(scene.bounds.max - scene.bounds.min, 0), scratch.order.keys,
                    scratch.order.values);
    scratch.sorter.sort(scratch.order, scratch.spare, leaf_count);
    lists_.per_item(lists_.kernel({"make_leaves.cl", "make_leaves"}), leaf_count, source, scratch.order.values,
                    tree.leaves, scratch.order.keys);
}

void DeviceBuilder::cluster(uint32_t leaf_count, const DeviceTree& tree) {
    Scratch& scratch = *scratch_;
    scratch.forks.reserve(lists_.context(), leaf_count, "the binary tree");
    scratch.survivor_counts.reserve(lists_.context(), parts_for(leaf_count, CLUSTER_TILE), "the clusters' counts");
    const Buffer<uint64_t>& clusters = scratch.order.keys;
    const Buffer<uint64_t>& survivors = scratch.spare.keys;
    Kernel& merge = lists_.kernel({"cluster.cl", "merge_clusters"});
    Kernel& gather = lists_.kernel({"cluster.cl", "gather_clusters"});

    uint32_t round = 0;
    for (uint32_t count = leaf_count; count > CLUSTER_WINDOW;) {
        // Every gathering group adds up the counts before its own, so their number is capped.
        constexpr uint32_t most_gatherers = 1024;
        const uint32_t tiles = parts_for(count, CLUSTER_TILE);
        const uint32_t span = parts_for(tiles, most_gatherers);
        for (const uint32_t end = round + rounds_to_try(count); round < end; ++round) {
            lists_.per_tile(merge, {tiles, CLUSTER_WINDOW}, scratch.state, round, clusters, tree.leaves, scratch.forks,
                            survivors, scratch.survivor_counts);
            lists_.per_tile(gather, {parts_for(tiles, span), span * CLUSTER_TILE}, scratch.state, round, survivors,
                            scratch.survivor_counts, span, clusters);
        }
        count = lists_.read(scratch.state).rounds[round % 2].clusters;
    }
    lists_.per_tile(lists_.kernel({"cluster.cl", "finish_clusters"}), {1, CLUSTER_WINDOW}, scratch.state, round,
                    clusters, tree.leaves, scratch.forks);
}

void DeviceBuilder::collapse(uint32_t leaf_count, uint32_t width, DeviceTree& tree) {
    const Scratch& scratch = *scratch_;
    const uint32_t room = most_nodes(leaf_count, width);
    tree.nodes.reserve(lists_.context(), size_t{room} * shared::words_in_node(width), "the tree's nodes");
    Kernel& kernel = lists_.kernel({"collapse.cl", "collapse_level"}, Defines().with("WIDTH", static_cast<int>(width)));

    shared::BuildState state{};
    const auto likely_depth = static_cast<uint32_t>(1.6 * std::log(leaf_count + 1) / std::log(width)) + 1;
    uint32_t depth = 0;
    for (shared::Level level{0, 1}; level.count > 0; level = state.levels[depth % 3]) {
        uint64_t most = level.count;
        for (const uint32_t end = depth + (depth == 0 ? likely_depth : steps_between_waits / 2); depth < end;
             ++depth, most *= width) {
            const auto items = static_cast<uint32_t>(std::min<uint64_t>(most, room - level.first));
            lists_.per_item(kernel, items, scratch.state, depth, scratch.forks, tree.leaves, tree.nodes);
        }
        state = lists_.read(scratch.state);
    }
    const uint64_t cost = uint64_t{state.cost_high} << 32 | state.cost_low;
    tree.shape = {width, state.stack_entries, static_cast<double>(cost) / COST_UNIT};
}

}  // namespace gnomon
