#include "engine/bvh/device_builder.h"

#include <cmath>

namespace gnomon {
namespace {

/// A wait costs as much as several empty launches, so the host reads the node count back only after this many levels.
constexpr uint32_t levels_between_waits = 4;

/// How many PLOC launches it should take until the clusters fit one tile, if each leaves a third of them. All are sized
/// for the count that was last read back, so the count of a long list is read back sooner.
uint32_t launches_to_try(uint32_t clusters) {
    constexpr uint32_t long_list = 1U << 19U;
    const double launches = std::log(static_cast<double>(clusters) / CLUSTER_TILE) / std::log(3);
    return std::min(static_cast<uint32_t>(launches) + 1, clusters > long_list ? 3 : UINT32_MAX);
}

/// An upper bound on the number of wide nodes. Only a node whose children are all leaves can have fewer than `width`
/// children, and it has at least two.
uint32_t max_nodes(uint32_t leaves, uint32_t width) {
    return leaves / 2 + leaves / 2 / (width - 1) + 1;
}

std::vector<std::pair<std::string_view, Defines>> programs_for(uint32_t width) {
    return {{"cluster.cl", {}},        {"make_leaves.cl", {}},
            {"pair_triangles.cl", {}}, {"radix_sort.cl", {}},
            {"scan.cl", {}},           {"collapse.cl", Defines().with("WIDTH", static_cast<int>(width))}};
}

}  // namespace

DeviceBuilder::DeviceBuilder(Compute& compute, uint32_t group_items)
    : launcher_(compute.launcher), lists_(compute, group_items) {}

TreeRoot DeviceBuilder::add(const PrimitiveBuffers& scene, const PrimitiveRange& range, const Box& bounds,
                            DeviceTree& into) {
    if (!scratch_) scratch_.emplace(lists_);
    TreeRoot root{into.tlas().root};
    uint32_t leaf_count = 0;
    size_t node_words = 0;
    launcher_.run([&] {
        leaf_count = pair_triangles(scene, range);
        start(leaf_count, into);
        make_leaves(scene, range, bounds, leaf_count, into);
        cluster(leaf_count, into);
        node_words = collapse(leaf_count, into, root.shape);
    });
    into.node_words = node_words;
    into.leaf_count += leaf_count;
    return root;
}

void DeviceBuilder::start_compiling(uint32_t width) {
    for (const auto& [file, defines] : programs_for(width)) lists_.kernels().start(file, defines);
}

bool DeviceBuilder::must_compile(uint32_t width) const {
    const auto programs = programs_for(width);
    return std::any_of(programs.begin(), programs.end(),
                       [&](const auto& each) { return lists_.kernels().needs_compiling(each.first, each.second); });
}

TreeShape DeviceBuilder::build_tlas(const PrimitiveBuffers& scene, const Buffer<shared::Subtree>& subtrees,
                                    const Box& bounds, DeviceTree& into) {
    // 48 bits of Morton code tell apart ten thousand positions along each axis, and are a quarter less to sort than 64.
    constexpr uint32_t code_bits = 48;
    if (!scratch_) scratch_.emplace(lists_);
    Scratch& scratch = *scratch_;
    const auto count = static_cast<uint32_t>(subtrees.size());
    const Defines defines = Defines().with("WIDTH", static_cast<int>(into.shape.width));
    TreeShape shape;
    launcher_.run([&] {
        start(count, into);
        lists_.per_item(lists_.kernel({"make_tlas_leaves.cl", "make_tlas_leaves"}, defines), count, subtrees,
                        scene.instances, into.nodes, into.leaves, into.tlas().first_tlas_leaf, vec4(bounds.min, 0),
                        vec4(bounds.max - bounds.min, 0), code_bits, scratch.order.keys, scratch.order.values);
        scratch.sorter.sort(scratch.order, scratch.spare, count, code_bits);
        lists_.per_item(lists_.kernel({"make_tlas_leaves.cl", "cluster_tlas_leaves"}, defines), count,
                        scratch.order.values, scratch.order.keys);
        cluster(count, into);
        collapse(count, into, shape);
    });
    return shape;
}

void DeviceBuilder::start(uint32_t leaf_count, DeviceTree& tree) {
    Scratch& scratch = *scratch_;
    const uint32_t words = shared::words_in_node(tree.shape.width);
    tree.make_room(lists_.context(), size_t{max_nodes(leaf_count, tree.shape.width)} * words, leaf_count);
    scratch.order.reserve(lists_.context(), leaf_count);
    scratch.spare.reserve(lists_.context(), leaf_count);
    const shared::BuildState state{.rounds = {{leaf_count, UINT32_MAX}},
                                   .levels = {{static_cast<uint32_t>(tree.node_words / words), 1}},
                                   .root = NO_REFERENCE};
    scratch.state.reserve(lists_.context(), 1, "the builder's counts");
    scratch.state.write(std::span(&state, 1));
}

size_t DeviceBuilder::scratch_bytes() const {
    if (!scratch_) return 0;
    return bytes_in(scratch_->partners, scratch_->starts, scratch_->order.keys, scratch_->order.values,
                    scratch_->spare.keys, scratch_->spare.values, scratch_->binary_nodes);
}

void DeviceBuilder::release_scratch() {
    scratch_.reset();
}

uint32_t DeviceBuilder::pair_triangles(const PrimitiveBuffers& scene, const PrimitiveRange& range) {
    Scratch& scratch = *scratch_;
    const uint32_t count = range.count;
    scratch.partners.reserve(lists_.context(), count, "the triangles' partners");
    scratch.starts.reserve(lists_.context(), size_t{count} + 1, "the triangles' leaves");
    if (count == 0) return 0;
    lists_.per_tile(lists_.kernel({"pair_triangles.cl", "pair_triangles"}),
                    {divide_round_up(count, MAX_GROUP_ITEMS), MAX_GROUP_ITEMS}, scene.vertices, scene.primitives,
                    range.first, count, scratch.partners, scratch.starts);
    scratch.scanner.scan(scratch.starts, count + 1);
    return lists_.read(scratch.starts, count);
}

void DeviceBuilder::make_leaves(const PrimitiveBuffers& scene, const PrimitiveRange& range, const Box& bounds,
                                uint32_t leaf_count, const DeviceTree& tree) {
    Scratch& scratch = *scratch_;
    const auto source = std::tie(range.first, scene.counts.triangles, scene.vertices, scene.primitives, scene.spheres,
                                 scene.parts, scratch.partners);
    lists_.per_item(lists_.kernel({"make_leaves.cl", "code_leaves"}), range.count, source, scratch.starts,
                    vec4(bounds.min, 0), vec4(bounds.max - bounds.min, 0), scratch.order.keys, scratch.order.values);
    scratch.sorter.sort(scratch.order, scratch.spare, leaf_count);
    lists_.per_item(lists_.kernel({"make_leaves.cl", "make_leaves"}), leaf_count, source, scratch.order.values,
                    tree.tlas().first_tlas_leaf, tree.leaves, scratch.order.keys);
}

void DeviceBuilder::cluster(uint32_t leaf_count, const DeviceTree& tree) {
    Scratch& scratch = *scratch_;
    scratch.binary_nodes.reserve(lists_.context(), leaf_count, "the binary tree");
    scratch.survivor_counts.reserve(lists_.context(), divide_round_up(leaf_count, CLUSTER_TILE),
                                    "the clusters' counts");
    const Buffer<uint64_t>& clusters = scratch.order.keys;
    const Buffer<uint64_t>& survivors = scratch.spare.keys;
    Kernel& merge = lists_.kernel({"cluster.cl", "merge_clusters"});
    Kernel& gather = lists_.kernel({"cluster.cl", "gather_clusters"});

    uint32_t round = 0;
    for (uint32_t count = leaf_count; count > CLUSTER_TILE;) {
        // Every compacting work-group adds up the counts before its own, so their number is capped.
        constexpr uint32_t max_gatherers = 1024;
        const uint32_t tiles = divide_round_up(count, CLUSTER_TILE);
        const uint32_t tiles_per_group = divide_round_up(tiles, max_gatherers);
        for (const uint32_t end = round + launches_to_try(count); round < end; ++round) {
            lists_.per_tile(merge, {tiles, ROUNDS_PER_TILE * CLUSTER_WINDOW}, scratch.state, round, clusters,
                            tree.leaves, scratch.binary_nodes, survivors, scratch.survivor_counts);
            lists_.per_tile(gather, {divide_round_up(tiles, tiles_per_group), tiles_per_group * CLUSTER_TILE},
                            scratch.state, round, survivors, scratch.survivor_counts, tiles_per_group, clusters);
        }
        count = lists_.read(scratch.state).rounds[round % 2].clusters;
    }
    lists_.per_tile(merge, {1, ROUNDS_PER_TILE * CLUSTER_WINDOW}, scratch.state, round, clusters, tree.leaves,
                    scratch.binary_nodes, survivors, scratch.survivor_counts);
}

size_t DeviceBuilder::collapse(uint32_t leaf_count, const DeviceTree& tree, TreeShape& shape) {
    const Scratch& scratch = *scratch_;
    const uint32_t width = tree.shape.width;
    const auto first = static_cast<uint32_t>(tree.node_words / shared::words_in_node(width));
    const uint32_t node_capacity = first + max_nodes(leaf_count, width);
    Kernel& kernel = lists_.kernel({"collapse.cl", "collapse_level"}, Defines().with("WIDTH", static_cast<int>(width)));

    shared::BuildState state{};
    const auto likely_depth = static_cast<uint32_t>(1.6 * std::log(leaf_count + 1) / std::log(width)) + 1;
    uint32_t depth = 0;
    for (shared::Level level{first, 1}; level.count > 0; level = state.levels[depth % 3]) {
        uint64_t max_level_nodes = level.count;
        for (const uint32_t end = depth + (depth == 0 ? likely_depth : levels_between_waits); depth < end;
             ++depth, max_level_nodes *= width) {
            const auto items = static_cast<uint32_t>(std::min<uint64_t>(max_level_nodes, node_capacity - level.first));
            lists_.per_item(kernel, items, scratch.state, depth, scratch.binary_nodes, tree.leaves, tree.nodes);
        }
        state = lists_.read(scratch.state);
    }
    const uint64_t cost = uint64_t{state.cost_high} << 32 | state.cost_low;
    shape = {width, state.stack_entries, static_cast<double>(cost) / SAH_COST_UNIT};
    return size_t{state.levels[depth % 3].first} * shared::words_in_node(width);
}

}  // namespace gnomon
