#include "engine/bvh/packed_tree.h"

#include "engine/bvh/leaves.h"
#include "engine/bvh/sah_builder.h"

namespace gnomon {
namespace {

class Packer {
public:
    Packer(const BinaryTree& tree, std::span<const shared::Leaf> leaves)
        : tree_(tree), leaves_(leaves), leaf_places_(leaves.size(), TreeNode::none) {}

    PackedTree pack() {
        packed_.nodes.reserve(tree_.size() / 2);
        packed_.leaves.reserve(leaves_.size());
        if (tree_.size() > 1) {
            add_node(tree_[0].left, tree_[0].right, 1);
        } else {
            add_node(tree_.empty() ? TreeNode::none : 0, TreeNode::none, 1);
        }
        return std::move(packed_);
    }

private:
    int32_t add_leaf(uint32_t leaf) {
        if (leaf_places_[leaf] == TreeNode::none) {
            leaf_places_[leaf] = static_cast<uint32_t>(packed_.leaves.size());
            packed_.leaves.push_back(leaves_[leaf]);
        }
        return ~static_cast<int32_t>(leaf_places_[leaf]);
    }

    /// Returns the child's centre and reference, and its extents.
    std::pair<vec4, uvec3> add_child(uint32_t index, uint32_t depth) {
        if (index == TreeNode::none) return {vec4(0, 0, 0, std::bit_cast<float>(NO_REFERENCE)), uvec3(NO_EXTENT)};
        const TreeNode& child = tree_[index];
        const int32_t reference = child.is_leaf() ? add_leaf(child.left) : add_node(child.left, child.right, depth + 1);
        std::pair<vec4, uvec3> packed{vec4(std::bit_cast<float>(reference)), uvec3()};
        for (int axis = 0; axis < 3; ++axis) {
            packed.first[axis] = shared::center_between(child.box.min[axis], child.box.max[axis]);
            packed.second[axis] = shared::extent_between(child.box.min[axis], child.box.max[axis]);
        }
        return packed;
    }

    int32_t add_node(uint32_t left, uint32_t right, uint32_t depth) {
        // One entry for each level on the way down, and one that marks the bottom.
        packed_.stack_entries = std::max(packed_.stack_entries, depth + 1);
        const size_t place = packed_.nodes.size();
        packed_.nodes.emplace_back();
        const auto [first, first_extents] = add_child(left, depth);
        const auto [second, second_extents] = add_child(right, depth);
        packed_.nodes[place] = {first, second, shared::uint4(first_extents << 16U | second_extents, 0)};
        return static_cast<int32_t>(place);
    }

    const BinaryTree& tree_;
    std::span<const shared::Leaf> leaves_;
    std::vector<uint32_t> leaf_places_;
    PackedTree packed_;
};

}  // namespace

PackedTree pack(const BinaryTree& tree, std::span<const shared::Leaf> leaves) {
    return Packer(tree, leaves).pack();
}

PackedTree build_on_host(const Scene& scene, const std::stop_token& stop) {
    const std::vector<shared::Leaf> leaves = make_leaves(scene);
    return pack(build_sah_tree(leaves, {}, stop), leaves);
}

}  // namespace gnomon
