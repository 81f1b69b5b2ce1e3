#include "engine/bvh/trail.h"

#include <map>

namespace gnomon {

std::vector<TrailStep> follow_trail(const DeviceTree& tree, std::span<const int32_t> references) {
    std::vector<TrailStep> steps;
    std::map<int32_t, TrailStep> children;
    for (const int32_t reference : references) {
        TrailStep step = children[reference];
        if (reference >= 0) {
            shared::Node node{};
            tree.nodes.read(std::span(&node, 1), reference);
            const uvec3 extents(node.extents);
            for (const auto& [child, bits] : {std::pair(node.first, extents), std::pair(node.second, extents << 16U)}) {
                const vec3 extent = glm::uintBitsToFloat(bits);
                const auto name = std::bit_cast<int32_t>(child.w);
                children[name] = {{vec3(child) - extent, vec3(child) + extent}, step.depth + 1, name < 0};
                if (steps.empty() && extent.x >= 0) step.box.grow(children[name].box);  // no node holds the root's box
            }
        }
        steps.push_back(step);
    }
    return steps;
}

}  // namespace gnomon
