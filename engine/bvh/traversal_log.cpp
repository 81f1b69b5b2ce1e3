#include "engine/bvh/traversal_log.h"

#include <map>

#include "engine/bvh/instances.h"

namespace gnomon {

std::vector<LoggedVisit> read_traversal_log(const DeviceTree& tree, const Buffer<shared::Instance>& instances,
                                            std::span<const int32_t> references) {
    const shared::Tlas tlas = tree.tlas();
    std::vector<LoggedVisit> steps;
    std::map<int32_t, LoggedVisit> children;
    std::optional<shared::Instance> current_instance;
    for (const int32_t reference : references) {
        LoggedVisit step = children[reference];
        if (reference >= tlas.root) current_instance.reset();
        if (reference >= 0) {
            for (const auto& [child, box] : tree.children_of(reference)) {
                const bool is_leaf = child < 0 && reference < tlas.root;
                children[child] = {current_instance ? transform_box(box, *current_instance) : box, step.depth + 1,
                                   is_leaf};
                if (steps.empty()) step.box.grow(children[child].box);  // no node holds the root's box
            }
        } else if (static_cast<uint32_t>(~reference) >= tlas.first_tlas_leaf) {
            shared::Leaf tlas_leaf{};
            tree.leaves.read({&tlas_leaf, 1}, static_cast<uint32_t>(~reference));
            const auto subtree = std::bit_cast<int32_t>(tlas_leaf.corners[2].x);
            children[subtree] = {step.box, step.depth + 1, subtree < 0};
            current_instance.reset();
            if (const auto instance = std::bit_cast<int32_t>(tlas_leaf.corners[3].w); instance >= 0)
                instances.read({&current_instance.emplace(), 1}, static_cast<size_t>(instance));
        }
        steps.push_back(step);
    }
    return steps;
}

}  // namespace gnomon
