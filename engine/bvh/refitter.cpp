#include "engine/bvh/refitter.h"

namespace gnomon {
namespace {

using Heights = std::vector<std::vector<int32_t>>;

/// Returns the subtree's height, which is 0 for a leaf.
size_t sort_by_height(const PackedTree& trees, size_t first_word, int32_t reference, Heights& heights) {
    const uint32_t width = trees.roots.front().shape.width;
    size_t height = 0;
    for (uint32_t index = 0; reference >= 0 && index < width; ++index) {
        const auto child = static_cast<int32_t>(
            trees.nodes[size_t{4} * reference - first_word + shared::reference_word(width, index)]);
        if (child != NO_REFERENCE) height = std::max(height, 1 + sort_by_height(trees, first_word, child, heights));
    }
    heights.resize(std::max(heights.size(), height + 1));
    heights[height].push_back(reference);
    return height;
}

}  // namespace

Refitter::Refitter(const Context& context, const PackedTree& trees, size_t first_word,
                   std::span<const TreeRoot> roots) {
    Heights heights;
    for (const TreeRoot& root : roots) sort_by_height(trees, first_word, root.reference, heights);
    std::vector<int32_t> references;
    for (const std::vector<int32_t>& some : heights) {
        references.insert(references.end(), some.begin(), some.end());
        counts_.push_back(static_cast<uint32_t>(some.size()));
    }
    references_ = {context, references, "the trees that deform"};
}

void Refitter::refit(const ListLauncher& lists, const PrimitiveBuffers& scene, const DeviceTree& tree) const {
    if (counts_.empty()) return;
    const Defines defines = Defines().with("WIDTH", static_cast<int>(tree.shape.width));
    lists.per_item(lists.kernel({"refit.cl", "refit_leaves"}, defines), counts_.front(), references_, scene.vertices,
                   scene.primitives, tree.leaves);
    uint32_t first = counts_.front();
    for (const uint32_t count : std::span(counts_).subspan(1)) {
        lists.per_item(lists.kernel({"refit.cl", "refit_nodes"}, defines), count, references_, first, tree.leaves,
                       tree.nodes);
        first += count;
    }
}

}  // namespace gnomon
