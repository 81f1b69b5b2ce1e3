#include "engine/bvh/reinsertion.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>

namespace gnomon {
namespace {

constexpr uint32_t none = TreeNode::none;

/// `node` becomes the sibling of `target`.
struct Move {
    uint32_t node = none;
    uint32_t target = none;
    float gain = 0;
};

class Optimiser {
public:
    Optimiser(BinaryTree& tree, const ReinsertionConfig& config)
        : tree_(tree), config_(config), parents_(tree.size(), none) {
        for (uint32_t i = 0; i < tree_.size(); ++i) {
            if (tree_[i].is_leaf()) continue;
            parents_[tree_[i].left] = parents_[tree_[i].right] = i;
            cost_ += tree_[i].box.area();
        }
    }

    /// Runs one iteration, and returns whether another is worth its time.
    bool round() {
        std::vector<Move> moves = candidates();
        tbb::parallel_for(tbb::blocked_range<size_t>(0, moves.size(), 256),
                          [&](const tbb::blocked_range<size_t>& range) {
                              std::vector<std::pair<float, uint32_t>> stack;
                              for (size_t i = range.begin(); i < range.end(); ++i) find_best_target(moves[i], stack);
                          });
        std::erase_if(moves, [](const Move& move) { return move.target == none; });
        std::stable_sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) { return a.gain > b.gain; });

        const double before = cost_;
        std::vector<bool> locked(tree_.size());
        std::vector<Move> undo_moves;
        for (const Move& move : moves) {
            const uint32_t parent = parents_[move.node];
            const std::array involved{move.node,        parent,      sibling_of(move.node),
                                      parents_[parent], move.target, parents_[move.target]};
            if (std::any_of(involved.begin(), involved.end(), [&](uint32_t i) { return locked[i]; })) continue;
            if (is_descendant(move.target, move.node)) continue;  // an earlier move put it there
            for (const uint32_t i : involved) locked[i] = true;
            undo_moves.push_back({move.node, sibling_of(move.node)});
            apply_move(move);
        }
        if (max_leaf_depth(0) <= config_.max_depth) return before - cost_ > config_.min_gain * before;
        std::for_each(undo_moves.rbegin(), undo_moves.rend(), [&](const Move& move) { apply_move(move); });
        return false;
    }

private:
    uint32_t sibling_of(uint32_t node) const {
        const TreeNode& parent = tree_[parents_[node]];
        return parent.left == node ? parent.right : parent.left;
    }

    bool is_descendant(uint32_t node, uint32_t ancestor) const {
        while (node != none && node != ancestor) node = parents_[node];
        return node == ancestor;
    }

    /// The depth of the deepest leaf below a node that lies at `depth`. It stops looking once the tree is too deep.
    uint32_t max_leaf_depth(uint32_t index, uint32_t depth = 0) const {
        const TreeNode& node = tree_[index];
        if (node.is_leaf() || depth > config_.max_depth) return depth;
        constexpr uint32_t parallel_levels = 10;
        if (depth >= parallel_levels)
            return std::max(max_leaf_depth(node.left, depth + 1), max_leaf_depth(node.right, depth + 1));
        std::array<uint32_t, 2> depths{};
        tbb::parallel_invoke([&] { depths[0] = max_leaf_depth(node.left, depth + 1); },
                             [&] { depths[1] = max_leaf_depth(node.right, depth + 1); });
        return std::max(depths[0], depths[1]);
    }

    /// Picks the nodes with the largest parents. The root keeps its index, so its children are never candidates.
    std::vector<Move> candidates() const {
        std::vector<std::pair<float, uint32_t>> sizes;
        sizes.reserve(tree_.size());
        for (uint32_t i = 1; i < tree_.size(); ++i) {
            if (parents_[i] != 0) sizes.emplace_back(-tree_[parents_[i]].box.area(), i);
        }
        const auto wanted = static_cast<size_t>(config_.batch_size_ratio * static_cast<float>(sizes.size()));
        std::vector<Move> moves(std::min(wanted, config_.max_nodes));
        std::nth_element(sizes.begin(), sizes.begin() + static_cast<std::ptrdiff_t>(moves.size()), sizes.end());
        for (size_t i = 0; i < moves.size(); ++i) moves[i].node = sizes[i].second;
        return moves;
    }

    /// A branch-and-bound search for the node's best position. It climbs from the node, and at each level searches the
    /// sibling's subtree. The area that is saved on the way up, by boxes that shrink without the node, is spent on the
    /// way down, by boxes that grow with it.
    void find_best_target(Move& move, std::vector<std::pair<float, uint32_t>>& stack) const {
        constexpr int max_steps = 2000;  // where boxes coincide, nothing else would end the search
        const Box& box = tree_[move.node].box;
        const float own_area = box.area();
        const uint32_t parent = parents_[move.node];
        float saved = tree_[parent].box.area();
        move.gain = 1e-3F * saved;
        Box shrunk_box;
        int steps = 0;
        for (uint32_t from = move.node; from != 0 && steps < max_steps; from = parents_[from]) {
            stack.assign(1, {saved, sibling_of(from)});
            for (; !stack.empty() && steps < max_steps; ++steps) {
                const auto [remaining_gain, candidate] = stack.back();
                stack.pop_back();
                if (remaining_gain - own_area <= move.gain) continue;
                const TreeNode& candidate_node = tree_[candidate];
                const float gain = remaining_gain - join(candidate_node.box, box).area();
                if (gain > move.gain && parents_[candidate] != parent) move = {move.node, candidate, gain};
                if (candidate_node.is_leaf()) continue;
                stack.emplace_back(gain + candidate_node.box.area(), candidate_node.left);
                stack.emplace_back(gain + candidate_node.box.area(), candidate_node.right);
            }
            shrunk_box.grow(tree_[sibling_of(from)].box);
            if (from != move.node) saved += tree_[parents_[from]].box.area() - shrunk_box.area();
        }
    }

    void replace_child(uint32_t parent, uint32_t old_child, uint32_t new_child) {
        (tree_[parent].left == old_child ? tree_[parent].left : tree_[parent].right) = new_child;
        parents_[new_child] = parent;
    }

    void refit(uint32_t node) {
        for (const uint32_t first = node; node != none; node = parents_[node]) {
            const Box box = join(tree_[tree_[node].left].box, tree_[tree_[node].right].box);
            if (box == tree_[node].box && node != first) break;
            cost_ += double{box.area()} - tree_[node].box.area();
            tree_[node].box = box;
        }
    }

    /// The node takes its parent along, to join it to the target.
    void apply_move(const Move& move) {
        const uint32_t parent = parents_[move.node];
        const uint32_t grandparent = parents_[parent];
        const uint32_t sibling = sibling_of(move.node);
        replace_child(grandparent, parent, sibling);
        replace_child(parents_[move.target], move.target, parent);
        replace_child(parent, sibling, move.target);
        refit(parent);
        refit(grandparent);
    }

    BinaryTree& tree_;
    const ReinsertionConfig& config_;
    std::vector<uint32_t> parents_;
    double cost_ = 0;
};

}  // namespace

void reinsert(BinaryTree& tree, const ReinsertionConfig& config, const std::stop_token& stop) {
    if (tree.empty()) return;
    Optimiser optimiser(tree, config);
    for (int round = 0; round < config.max_iter_count && !stop.stop_requested() && optimiser.round();) ++round;
}

}  // namespace gnomon
