#include "engine/bvh/traversal_log.h"

#include <map>

namespace gnomon {
namespace {

Box child_box(std::span<const uint32_t> words, uint32_t width, uint32_t child) {
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        const float center = shared::as_float(words[shared::center_word(width, child, axis)]);
        const uint32_t pair = words[shared::extent_word(width, child, axis)];
        const float extent = shared::as_float(pair << (16 - shared::extent_shift(width, child)));
        box.min[axis] = center - extent;
        box.max[axis] = center + extent;
    }
    return box;
}

}  // namespace

std::vector<LoggedVisit> read_traversal_log(const DeviceTree& tree, std::span<const int32_t> references) {
    const uint32_t width = tree.shape.width;
    std::vector<uint32_t> words(shared::words_in_node(width));
    std::vector<LoggedVisit> steps;
    std::map<int32_t, LoggedVisit> children;
    for (const int32_t reference : references) {
        LoggedVisit step = children[reference];
        if (reference >= 0) tree.nodes.read(std::span(words), size_t{4} * reference);
        for (uint32_t child = 0; child < width && reference >= 0; ++child) {
            const auto name = static_cast<int32_t>(words[shared::reference_word(width, child)]);
            if (name == NO_REFERENCE) break;
            children[name] = {child_box(words, width, child), step.depth + 1, name < 0};
            if (steps.empty()) step.box.grow(children[name].box);  // no node holds the root's box
        }
        steps.push_back(step);
    }
    return steps;
}

}  // namespace gnomon
