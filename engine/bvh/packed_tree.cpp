#include "engine/bvh/packed_tree.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "engine/bvh/leaves.h"
#include "engine/bvh/reinsertion.h"
#include "engine/bvh/sah_builder.h"

namespace gnomon {
namespace {

struct Children {
    std::array<uint32_t, 8> nodes{};
    uint32_t count = 0;
};

class Packer {
public:
    Packer(const BinaryTree& tree, std::span<const shared::Leaf> leaves, uint32_t width)
        : tree_(tree), leaves_(leaves), width_(width), leaf_indices_(leaves.size(), TreeNode::none) {}

    PackedTree pack() {
        shape_.width = width_;
        packed_.leaves.reserve(leaves_.size());
        // Reserved memory that is never written costs nothing, while growing the vector would need twice its size.
        packed_.nodes.reserve((tree_.size() / 2 + 1) * shared::words_in_node(width_) * 2 / 3);
        add_node({{0}, tree_.empty() ? 0U : 1U}, 1);
        const float root_area = tree_.empty() ? 0 : tree_[0].box.area();
        shape_.cost = root_area > 0 ? 1 + area_ / root_area : 1;
        packed_.roots = {{0, shape_}};
        return std::move(packed_);
    }

private:
    /// Replaces the largest inner child by its two children until the node is full, and sorts the children by area,
    /// largest first. Choosing them by dynamic programming traces no faster.
    Children collapsed(Children children) const {
        const auto is_larger = [&](uint32_t a, uint32_t b) { return tree_[a].box.area() > tree_[b].box.area(); };
        while (children.count < width_) {
            uint32_t* largest = nullptr;
            for (uint32_t& child : std::span(children.nodes).first(children.count)) {
                if (!tree_[child].is_leaf() && (largest == nullptr || is_larger(child, *largest))) largest = &child;
            }
            if (largest == nullptr) break;
            children.nodes.at(children.count++) = tree_[*largest].right;
            *largest = tree_[*largest].left;
        }
        for (auto next = children.nodes.begin(); next != children.nodes.begin() + children.count; ++next) {
            std::rotate(std::upper_bound(children.nodes.begin(), next, *next, is_larger), next, next + 1);
        }
        return children;
    }

    int32_t add_leaf(uint32_t leaf) {
        if (leaf_indices_[leaf] == TreeNode::none) {
            leaf_indices_[leaf] = static_cast<uint32_t>(packed_.leaves.size());
            packed_.leaves.push_back(leaves_[leaf]);
        }
        return ~static_cast<int32_t>(leaf_indices_[leaf]);
    }

    /// `stack_depth` is the maximum number of entries on a ray's stack when it reaches this node.
    int32_t add_node(const Children& start, uint32_t stack_depth) {
        const Children children = collapsed(start);
        stack_depth += std::max(children.count, 1U) - 1;
        shape_.stack_entries = std::max(shape_.stack_entries, stack_depth);
        const size_t first = packed_.nodes.size();
        packed_.nodes.resize(first + shared::words_in_node(width_));
        for (uint32_t i = 0; i < width_; ++i) {
            const TreeNode* child = i < children.count ? &tree_[children.nodes.at(i)] : nullptr;
            int32_t reference = NO_REFERENCE;
            if (child != nullptr) {
                reference =
                    child->is_leaf() ? add_leaf(child->left) : add_node({{child->left, child->right}, 2}, stack_depth);
                area_ += child->is_leaf() ? 0 : child->box.area();
            }
            write_child(&packed_.nodes[first], i, child, reference);
        }
        return static_cast<int32_t>(first / 4);
    }

    void write_child(uint32_t* words, uint32_t i, const TreeNode* child, int32_t reference) const {
        words[shared::reference_word(width_, i)] = static_cast<uint32_t>(reference);
        for (int axis = 0; axis < 3; ++axis) {
            uint32_t extent = NO_EXTENT;
            if (child != nullptr) {
                const float low = child->box.min[axis];
                const float high = child->box.max[axis];
                words[shared::center_word(width_, i, axis)] = shared::as_uint(shared::center_between(low, high));
                extent = shared::extent_between(low, high);
            }
            words[shared::extent_word(width_, i, axis)] |= extent << shared::extent_shift(width_, i);
        }
    }

    const BinaryTree& tree_;
    std::span<const shared::Leaf> leaves_;
    uint32_t width_;
    std::vector<uint32_t> leaf_indices_;
    double area_ = 0;
    TreeShape shape_;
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
    for (size_t node = 0; node < trees.nodes.size(); node += shared::words_in_node(width)) {
        for (uint32_t& word : std::span(trees.nodes).subspan(node + shared::reference_word(width, 0), width)) {
            const auto reference = static_cast<int32_t>(word);
            if (reference != NO_REFERENCE) word = reference >= 0 ? word + nodes : word - static_cast<uint32_t>(leaves);
        }
    }
    for (TreeRoot& root : trees.roots) root.reference += static_cast<int32_t>(nodes);
}

PackedTree build_on_host(const Scene& scene, const Levels& levels, std::span<const uint32_t> ranges, uint32_t width,
                         const std::stop_token& stop) {
    const std::vector<shared::Part> parts = device_parts(scene, levels, part_shifts_of(scene));
    std::vector<PackedTree> trees(ranges.size());
    tbb::parallel_for(size_t{0}, ranges.size(), [&](size_t i) {
        if (stop.stop_requested()) return;
        const PrimitiveRange& range = levels.ranges()[ranges[i]];
        const std::vector<shared::Leaf> leaves = make_leaves(scene, parts, range, ranges[i] == 0 ? PART_IS_LIFTED : 0);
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
