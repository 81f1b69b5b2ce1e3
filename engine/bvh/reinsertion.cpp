#include "engine/bvh/reinsertion.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "engine/bvh/bottom_up.h"

namespace gnomon {
namespace {

constexpr uint32_t none = TreeNode::none;

/// `node` becomes the sibling of `target`.
struct Move {
    uint32_t node = none;
    uint32_t target = none;
    float gain = 0;
};

/// An area that at most `count` inner nodes exceed, from a histogram of the areas' leading bits.
float area_threshold(const BinaryTree& tree, size_t count) {
    constexpr int shift = 20;
    constexpr uint32_t finite_buckets = std::bit_cast<uint32_t>(HUGE_VALF) >> shift;
    using Counts = std::array<uint32_t, finite_buckets + 1>;
    const Counts counts = tbb::parallel_reduce(
        tbb::blocked_range<size_t>(0, tree.size(), size_t{1} << 15), Counts{},
        [&](const tbb::blocked_range<size_t>& range, Counts sum) {
            for (size_t i = range.begin(); i < range.end(); ++i) {
                const uint32_t bucket = std::bit_cast<uint32_t>(tree[i].box().area()) >> shift;
                sum[std::min(bucket, finite_buckets)] += tree[i].is_leaf() ? 0 : 1;
            }
            return sum;
        },
        [](Counts sum, const Counts& other) {
            std::ranges::transform(sum, other, sum.begin(), std::plus());
            return sum;
        });
    uint32_t bucket = finite_buckets;
    for (size_t above = counts[bucket]; bucket > 0 && above + counts[bucket - 1] <= count;) above += counts[--bucket];
    return std::bit_cast<float>(bucket << shift);
}

class Optimiser {
public:
    Optimiser(BinaryTree& tree, const ReinsertionConfig& config) : tree_(tree), config_(config), links_(tree.size()) {
        const auto link = [&](uint32_t node, int height) {
            links_[node] = {none, static_cast<uint8_t>(height), 0, 0};
            return height;
        };
        visit_bottom_up(
            tree, [&](uint32_t node) { return link(node, 0); },
            [&](uint32_t node, int left_height, int right_height) {
                links_[tree[node].left].parent = links_[tree[node].right].parent = node;
                return link(node, 1 + std::max(left_height, right_height));
            });
        const auto wanted = static_cast<size_t>(config.batch_size_ratio * static_cast<float>(tree.size()));
        min_parent_area_ = area_threshold(tree, std::min(wanted, config.max_nodes) / 2);
        add_candidates_below(0);
    }

    bool has_candidates() const { return !candidates_.empty(); }

    void iterate() {
        std::vector<Move> moves(candidates_.size());
        tbb::parallel_for(tbb::blocked_range<size_t>(0, moves.size(), 64),
                          [&](const tbb::blocked_range<size_t>& range) {
                              for (size_t i = range.begin(); i < range.end(); ++i) moves[i] = best_move(candidates_[i]);
                          });
        std::erase_if(moves, [](const Move& move) { return move.target == none; });
        std::stable_sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) { return a.gain > b.gain; });

        ++iteration_;
        candidates_.clear();
        for (const Move& move : moves) {
            add_candidate(move.node);
            if (!conflicts(move) && is_legal(move)) apply_move(move);
        }
    }

private:
    struct Links {
        uint32_t parent;
        uint8_t height;
        uint8_t moved_in;  ///< the last iteration in which the node got another parent
        uint8_t added_in;  ///< the last iteration that made it a candidate for the next
    };

    uint32_t parent_of(uint32_t node) const { return links_[node].parent; }
    float parent_area(uint32_t node) const { return tree_[parent_of(node)].box().area(); }
    uint32_t sibling_of(uint32_t node) const {
        const TreeNode& parent = tree_[parent_of(node)];
        return parent.left ^ parent.right ^ node;
    }

    void add_candidates_below(uint32_t index) {
        const TreeNode& node = tree_[index];
        if (node.is_leaf() || !(node.box().area() > min_parent_area_)) return;
        for (const uint32_t child : {node.left, node.right}) {
            candidates_.push_back(child);
            add_candidates_below(child);
        }
    }

    void add_candidate(uint32_t node) {
        if (node == 0 || std::exchange(links_[node].added_in, iteration_) == iteration_) return;
        if (parent_area(node) > min_parent_area_) candidates_.push_back(node);
    }

    /// Whether an earlier move of this iteration has spoiled the estimate of this one's gain.
    bool conflicts(const Move& move) const {
        return std::ranges::any_of(std::array{move.node, parent_of(move.node), move.target},
                                   [&](uint32_t node) { return links_[node].moved_in == iteration_; });
    }

    /// A move must not make the tree too deep, and an earlier move may have put its target below its node.
    bool is_legal(const Move& move) const {
        int depth = std::max(links_[move.node].height, links_[move.target].height);
        for (uint32_t above = move.target; above != none; above = parent_of(above), ++depth) {
            if (above == move.node) return false;
        }
        return depth <= config_.max_depth;
    }

    /// A branch-and-bound search for the node's best position. It climbs from the node, and at each level searches the
    /// sibling's subtree. The area that is saved on the way up, by boxes that shrink without the node, is spent on the
    /// way down, by boxes that grow with it. The root keeps its index, so its children stay where they are.
    Move best_move(uint32_t node) const {
        constexpr float min_gain_ratio = 1e-3F;
        constexpr int max_steps = 200;  // where boxes coincide, nothing else would end the search
        if (parent_of(node) == 0) return {};
        const SimdBox box = tree_[node].box();
        const float own_area = box.area();
        float saved = parent_area(node);
        Move best{node, none, min_gain_ratio * saved};

        struct Entry {
            uint32_t node;
            float gain;  ///< what is left for a position below the node
        };
        std::array<Entry, max_steps + 2> stack;
        size_t top = 0;
        const auto visit = [&](uint32_t target, float remaining_gain) {
            const SimdBox target_box = tree_[target].box();
            const float gain = remaining_gain - join(target_box, box).area();
            if (gain > best.gain) best = {node, target, gain};
            stack[top] = {target, gain + target_box.area()};
            top += static_cast<size_t>(!tree_[target].is_leaf()) & (stack[top].gain - own_area > best.gain);
        };
        SimdBox shrunk_box;
        int steps = 0;
        for (uint32_t from = node; from != 0 && steps < max_steps; from = parent_of(from)) {
            const uint32_t sibling = sibling_of(from);
            for (visit(sibling, saved); top > 0 && steps < max_steps; ++steps) {
                const Entry entry = stack[--top];
                visit(tree_[entry.node].left, entry.gain);
                visit(tree_[entry.node].right, entry.gain);
            }
            shrunk_box.grow(tree_[sibling].box());
            if (from != node) saved += parent_area(from) - shrunk_box.area();
        }
        return best;
    }

    void replace_child(uint32_t parent, uint32_t old_child, uint32_t new_child) {
        (tree_[parent].left == old_child ? tree_[parent].left : tree_[parent].right) = new_child;
        links_[new_child].parent = parent;
        links_[new_child].moved_in = iteration_;
    }

    /// Updates the boxes and heights from a node upward, and makes candidates of the nodes around each box that
    /// changes.
    void refit(const uint32_t first) {
        for (uint32_t index = first; index != none; index = parent_of(index)) {
            TreeNode& node = tree_[index];
            const TreeNode fitted = fitted_parent(tree_, node.left, node.right);
            const auto height = static_cast<uint8_t>(1 + std::max(links_[node.left].height, links_[node.right].height));
            const bool has_changed = index == first || fitted.min != node.min || fitted.max != node.max;
            if (!has_changed && height == links_[index].height) break;
            node = fitted;
            links_[index].height = height;
            if (!has_changed) continue;
            for (const uint32_t each : {index, node.left, node.right}) add_candidate(each);
        }
    }

    /// The node takes its parent along, to join it to the target.
    void apply_move(const Move& move) {
        const uint32_t parent = parent_of(move.node);
        const uint32_t grandparent = parent_of(parent);
        const uint32_t sibling = sibling_of(move.node);
        replace_child(grandparent, parent, sibling);
        replace_child(parent_of(move.target), move.target, parent);
        replace_child(parent, sibling, move.target);
        refit(parent);
        refit(grandparent);
    }

    BinaryTree& tree_;
    const ReinsertionConfig& config_;
    UninitializedVector<Links> links_;
    std::vector<uint32_t> candidates_;
    float min_parent_area_ = 0;
    uint8_t iteration_ = 0;
};

}  // namespace

void reinsert(BinaryTree& tree, const ReinsertionConfig& config, const std::stop_token& stop) {
    if (tree.empty()) return;
    Optimiser optimiser(tree, config);
    for (int i = 0; i < config.max_iter_count && optimiser.has_candidates() && !stop.stop_requested(); ++i)
        optimiser.iterate();
}

}  // namespace gnomon
