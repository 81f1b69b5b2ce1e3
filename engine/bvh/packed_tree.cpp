#include "engine/bvh/packed_tree.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>

#include "engine/bvh/collapse.h"
#include "engine/bvh/leaves.h"
#include "engine/bvh/reinsertion.h"
#include "engine/bvh/sah_builder.h"

namespace gnomon {
namespace {

/// Calls `change` on the word of each reference to a child.
template <class Change>
void change_references(std::vector<uint32_t>& nodes, uint32_t width, const Change& change) {
    for (size_t node = 0; node < nodes.size(); node += shared::words_in_node(width)) {
        for (uint32_t& word : std::span(nodes).subspan(node + shared::reference_word(width, 0), width)) {
            if (static_cast<int32_t>(word) != NO_REFERENCE) change(word);
        }
    }
}

class Packer {
public:
    Packer(const BinaryTree& tree, std::span<const shared::Leaf> leaves, uint32_t width)
        : tree_(tree), leaves_(leaves), width_(width), collapse_(tree, width) {}

    PackedTree pack() {
        Totals totals;
        tbb::parallel_invoke(
            [&] {
                packed_.nodes.resize(words_in_subtree(0));
                totals = write_subtree(0, 0);
            },
            [&] { packed_.leaves.resize(leaves_.size()); });
        write_leaves();
        const float root_area = tree_.empty() ? 0 : tree_[0].box().area();
        packed_.roots = {{0, {width_, 1 + totals.stack_entries, root_area > 0 ? 1 + totals.area / root_area : 1}}};
        return std::move(packed_);
    }

private:
    struct Totals {
        uint32_t stack_entries = 0;  ///< the maximum number that a subtree puts on a ray's stack
        double area = 0;             ///< of the wide nodes below its root
    };

    size_t words_in_subtree(uint32_t node) const {
        return size_t{collapse_.node_count(node)} * shared::words_in_node(width_);
    }

    /// Writes a wide node at word `first`, and its descendants after it.
    Totals write_subtree(uint32_t node, size_t first) {
        const WideChildren children = collapse_.children_of(node);
        uint32_t* words = &packed_.nodes[first];
        std::array<size_t, WideChildren::max_count> starts{};
        size_t next = first + shared::words_in_node(width_);
        for (uint32_t i = 0; i < children.count; ++i) {
            const TreeNode& child = tree_[children.nodes[i]];
            words[shared::reference_word(width_, i)] = child.is_leaf() ? ~child.left : static_cast<uint32_t>(next / 4);
            starts[i] = next;
            if (!child.is_leaf()) next += words_in_subtree(children.nodes[i]);
        }
        for (uint32_t i = children.count; i < width_; ++i) {
            words[shared::reference_word(width_, i)] = static_cast<uint32_t>(NO_REFERENCE);
            for (int axis = 0; axis < 3; ++axis)
                words[shared::extent_word(width_, i, axis)] |= NO_EXTENT << shared::extent_shift(width_, i);
        }
        for (uint32_t i = children.count; i-- > 0;)
            write_box(words, i, tree_[children.nodes[i]].box(), tree_[node].box().center());

        std::array<Totals, WideChildren::max_count> below;
        const auto descend = [&](uint32_t i) {
            const TreeNode& child = tree_[children.nodes[i]];
            if (child.is_leaf()) return;
            below[i] = write_subtree(children.nodes[i], starts[i]);
            below[i].area += child.box().area();
        };
        if (constexpr uint32_t min_parallel_nodes = 1024; collapse_.node_count(node) >= min_parallel_nodes) {
            tbb::parallel_for(0U, children.count, descend);
        } else {
            for (uint32_t i = 0; i < children.count; ++i) descend(i);
        }
        Totals totals;
        for (uint32_t i = 0; i < children.count; ++i) {
            totals.stack_entries = std::max(totals.stack_entries, children.count - 1 + below[i].stack_entries);
            totals.area += below[i].area;
        }
        return totals;
    }

    /// The later children must be written already, since they add bits to this one's extents.
    void write_box(uint32_t* words, uint32_t child, const SimdBox& box, Float4 parent_center) const {
        const uint32_t width = width_;  // a copy, which the stores to `words` cannot alias
        const uint32_t shift = shared::extent_shift(width, child);
        for (int axis = 0; axis < 3; ++axis) {
            const float low = box.min[axis];
            const float high = box.max[axis];
            uint32_t& extents = words[shared::extent_word(width, child, axis)];
            extents |= shared::extent_between(low, high) << shift;
            words[shared::center_word(width, child, axis)] = shared::as_uint(
                shared::shifted_center(low, high, shared::extent_in_word(width, child, extents), parent_center[axis]));
        }
    }

    /// Renumbers the leaves in the order in which the nodes first name them, and copies them there.
    void write_leaves() {
        std::vector<uint32_t> places(leaves_.size(), TreeNode::none);
        uint32_t count = 0;
        change_references(packed_.nodes, width_, [&](uint32_t& word) {
            if (static_cast<int32_t>(word) >= 0) return;
            uint32_t& place = places[~word];
            if (place == TreeNode::none) place = count++;
            word = ~place;
        });
        tbb::parallel_for(tbb::blocked_range<size_t>(0, leaves_.size(), 4096),
                          [&](const tbb::blocked_range<size_t>& range) {
                              for (size_t i = range.begin(); i < range.end(); ++i)
                                  packed_.leaves[places[i]] = leaves_[i];
                          });
    }

    const BinaryTree& tree_;
    std::span<const shared::Leaf> leaves_;
    uint32_t width_;
    Collapse collapse_;
    PackedTree packed_;
};

}  // namespace

PackedTree pack(const BinaryTree& tree, std::span<const shared::Leaf> leaves, uint32_t width) {
    return Packer(tree, leaves, width).pack();
}

void relocate(PackedTree& trees, size_t node_words, size_t leaves) {
    if (node_words == 0 || trees.roots.empty()) return;
    const uint32_t width = trees.roots.front().shape.width;
    const auto nodes = static_cast<uint32_t>(node_words / 4);
    change_references(trees.nodes, width, [&](uint32_t& word) {
        word = static_cast<int32_t>(word) >= 0 ? word + nodes : word - static_cast<uint32_t>(leaves);
    });
    for (TreeRoot& root : trees.roots) root.reference += static_cast<int32_t>(nodes);
}

PackedTree build_on_host(const Scene& scene, const Levels& levels, std::span<const uint32_t> ranges, uint32_t width,
                         const std::stop_token& stop) {
    const std::vector<shared::Part> parts = device_parts(scene, levels, part_shifts_of(scene));
    std::vector<PackedTree> trees(ranges.size());
    tbb::parallel_for(size_t{0}, ranges.size(), [&](size_t i) {
        if (stop.stop_requested()) return;
        const PrimitiveRange& range = levels.ranges()[ranges[i]];
        const UninitializedVector<shared::Leaf> leaves =
            make_leaves(scene, parts, range, ranges[i] == 0 ? PART_IS_LIFTED : 0);
        // A mesh that deforms gets no spatial splits, because a refit would give each piece of a split leaf the box of
        // the whole.
        BinaryTree tree =
            build_sah_tree(leaves, range.deforms ? SahConfig{.split_budget_ratio = 0} : SahConfig(), stop);
        if (!stop.stop_requested()) reinsert(tree, {}, stop);
        if (!stop.stop_requested()) trees[i] = pack(tree, leaves, width);
    });
    if (trees.size() == 1) return std::move(trees.front());
    PackedTree all;
    for (PackedTree& tree : trees) {
        relocate(tree, all.nodes.size(), all.leaves.size());
        all.roots.insert(all.roots.end(), tree.roots.begin(), tree.roots.end());
        all.nodes.insert(all.nodes.end(), tree.nodes.begin(), tree.nodes.end());
        all.leaves.insert(all.leaves.end(), tree.leaves.begin(), tree.leaves.end());
        tree = {};
    }
    return all;
}

}  // namespace gnomon
