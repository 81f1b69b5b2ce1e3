#include "engine/bvh/collapse.h"

#include "engine/bvh/bottom_up.h"

namespace gnomon {
namespace {

/// The cost of intersecting a leaf, against that of a node.
constexpr float leaf_cost = 1.3F;
/// The probability that a ray through a leaf's box hits the leaf. One from the triangles' areas orders children no
/// better.
constexpr float leaf_opacity = 0.5F;
/// A ray that starts or ends on a surface visits every node above that surface, however small. So a node also costs
/// this fraction of its leaves' cost, which makes the tree shallower than the SAH alone would.
constexpr float surface_ray_weight = 0.2F;

/// What a parent needs to know of a subtree. Costs and opacity are multiplied by the area of the subtree's box.
template <uint32_t width>
struct SubtreeCosts {
    /// Entry i has the least cost of the wide nodes if the subtree gets i + 1 slots, and how many nodes they are.
    std::array<float, width> node_costs{};
    std::array<uint32_t, width> node_counts{};
    float leaf_costs = 0;
    float opacity = 0;

    /// An any-hit ray ends soonest if it first visits the child that is likeliest to block it for its cost (after Ize
    /// and Hansen, "RTSAH Traversal Order for Occlusion Rays", 2011). The fourth root of the area, which favours large
    /// children, is empirical.
    float any_hit_priority(float area) const {
        return std::sqrt(std::sqrt(area)) * (opacity / (node_costs[0] + leaf_costs));
    }
};

/// Divides each number of slots between two children in the cheapest way, and notes the choices in `left_slots`.
template <uint32_t width>
SubtreeCosts<width> combined(const SubtreeCosts<width>& left, const SubtreeCosts<width>& right, float area,
                             uint32_t& left_slots) {
    SubtreeCosts<width> best;
    best.leaf_costs = left.leaf_costs + right.leaf_costs;
    best.opacity = left.opacity + right.opacity * (1 - left.opacity / area);
    left_slots = 0;
    // The full width comes first, because it gives the cost of the subtree as a wide node of its own.
    for (uint32_t i = width - 1; i > 0; --i) {
        float least = left.node_costs[0] + right.node_costs[i - 1];
        uint32_t share = 0;
        for (uint32_t j = 1; j < i; ++j) {
            const float cost = left.node_costs[j] + right.node_costs[i - 1 - j];
            share = cost < least ? j : share;
            least = std::min(least, cost);
        }
        const uint32_t count = left.node_counts[share] + right.node_counts[i - 1 - share];
        if (i == width - 1) {
            best.node_costs[0] = least + area + surface_ray_weight * best.leaf_costs;
            best.node_counts[0] = count + 1;
        }
        const bool stays_whole = best.node_costs[0] < least;
        best.node_costs[i] = stays_whole ? best.node_costs[0] : least;
        best.node_counts[i] = stays_whole ? best.node_counts[0] : count;
        left_slots |= (stays_whole ? 0 : share + 1) << 4 * i;
    }
    return best;
}

}  // namespace

Collapse::Collapse(const BinaryTree& tree, uint32_t width) : tree_(tree), width_(width), choices_(tree.size()) {
    if (tree.empty()) return;
    width == 4 ? choose<4>() : choose<8>();
}

template <uint32_t width>
void Collapse::choose() {
    using Costs = SubtreeCosts<width>;
    const auto at_leaf = [&](uint32_t node) {
        const float area = tree_[node].box().area();
        const Costs costs{.leaf_costs = leaf_cost * area, .opacity = leaf_opacity * area};
        choices_[node] = {0, 0, costs.any_hit_priority(area)};
        return costs;
    };
    const auto at_inner = [&](uint32_t node, const Costs& left, const Costs& right) {
        const float area = tree_[node].box().area();
        uint32_t left_slots = 0;
        const Costs costs = combined(left, right, area, left_slots);
        choices_[node] = {left_slots, costs.node_counts[0], costs.any_hit_priority(area)};
        return costs;
    };
    visit_bottom_up(tree_, at_leaf, at_inner);
}

void Collapse::fill_slots(uint32_t node, uint32_t slots, WideChildren& children) const {
    const uint32_t left_slots = choices_[node].left_slots >> 4 * (slots - 1) & 15;
    if (left_slots == 0) {
        children.nodes[children.count++] = node;
        return;
    }
    fill_slots(tree_[node].left, left_slots, children);
    fill_slots(tree_[node].right, slots - left_slots, children);
}

WideChildren Collapse::children_of(uint32_t node) const {
    WideChildren children;
    if (!tree_.empty()) fill_slots(node, width_, children);
    const auto priority = [&](uint32_t i) { return choices_[children.nodes[i]].any_hit_priority; };
    // An insertion sort, which is safe where degenerate boxes make priorities NaN.
    for (uint32_t i = 1; i < children.count; ++i) {
        for (uint32_t j = i; j > 0 && priority(j) > priority(j - 1); --j)
            std::swap(children.nodes[j], children.nodes[j - 1]);
    }
    return children;
}

}  // namespace gnomon
