#include "engine/bvh/device_tree.h"

namespace gnomon {

void DeviceTree::make_room(const Context& context, size_t more_words, size_t more_leaves) {
    nodes.grow(context, node_words + more_words, node_words, "the tree's nodes");
    leaves.grow(context, leaf_count + more_leaves, leaf_count, "the tree's triangles");
}

void DeviceTree::add(const Context& context, PackedTree& trees) {
    make_room(context, trees.nodes.size(), trees.leaves.size());
    relocate(trees, node_words, leaf_count);
    nodes.write(trees.nodes, node_words);
    leaves.write(trees.leaves, leaf_count);
    node_words += trees.nodes.size();
    leaf_count += trees.leaves.size();
}

std::vector<DeviceTree::Child> DeviceTree::children_of(int32_t node) const {
    const uint32_t width = shape.width;
    std::vector<uint32_t> words(shared::words_in_node(width));
    nodes.read(std::span(words), size_t{4} * node);
    std::vector<Child> children;
    for (uint32_t child = 0; child < width; ++child) {
        const auto reference = static_cast<int32_t>(words[shared::reference_word(width, child)]);
        if (reference == NO_REFERENCE) break;
        Box box;
        for (int axis = 0; axis < 3; ++axis) {
            const float center = shared::as_float(words[shared::center_word(width, child, axis)]);
            const uint32_t pair = words[shared::extent_word(width, child, axis)];
            const float extent = shared::extent_in_word(width, child, pair);
            box.min[axis] = center - extent;
            box.max[axis] = center + extent;
        }
        children.push_back({reference, box});
    }
    return children;
}

}  // namespace gnomon
