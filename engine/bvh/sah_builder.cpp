#include "engine/bvh/sah_builder.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <atomic>

#include "engine/bvh/slicer.h"
#include "engine/bvh/splits.h"

namespace gnomon {
namespace {

/// The references of one subtree, with room after them for those that spatial splits add.
struct Range {
    Reference* begin;
    Reference* end;
    size_t spare;
    SimdBox centers;  ///< the bounds of the references' centroids

    size_t size() const { return static_cast<size_t>(end - begin); }
    std::span<Reference> references() const { return {begin, end}; }
};

/// The halves of a range, which lie side by side.
struct Halves {
    Range low;
    Range high;
};

SimdBox centers_of(std::span<const Reference> references) {
    SimdBox centers;
    for (const Reference& each : references) centers.grow(each.box().center());
    return centers;
}

/// Divides a range at `middle`, and its spare room by count.
Halves halves_at(const Range& range, Reference* middle) {
    const size_t low_spare = range.spare * static_cast<size_t>(middle - range.begin) / range.size();
    return {{range.begin, middle, low_spare, centers_of({range.begin, middle})},
            {middle, range.end, range.spare - low_spare, centers_of({middle, range.end})}};
}

/// Like std::partition, but with no branch to mispredict.
template <class IsLow>
Reference* partition_references(std::span<Reference> references, const IsLow& is_low) {
    Reference* middle = references.data();
    for (Reference& each : references) {
        const bool goes_low = is_low(each);
        std::swap(each, *middle);
        middle += goes_low ? 1 : 0;
    }
    return middle;
}

class SahBuilder {
public:
    SahBuilder(std::span<const shared::Leaf> leaves, const SahConfig& config, const std::stop_token& stop)
        : leaves_(leaves), config_(config), stop_(stop) {}

    BinaryTree build() {
        const size_t count = leaves_.size();
        const auto wanted = static_cast<size_t>(config_.split_budget_ratio * static_cast<float>(count));
        const size_t spare = std::min(wanted, std::max(config_.split_budget_count, count / 4));
        UninitializedVector<Reference> references(count + spare);
        const SimdBox root_box = tbb::parallel_reduce(
            tbb::blocked_range<size_t>(0, count, min_parallel_size), SimdBox(),
            [&](const tbb::blocked_range<size_t>& block, SimdBox sum) {
                for (size_t i = block.begin(); i < block.end(); ++i) {
                    const SimdBox box = box_of(leaves_[i]);
                    references[i] = Reference::of(box, static_cast<uint32_t>(i));
                    sum.grow(box);
                }
                return sum;
            },
            [](const SimdBox& a, const SimdBox& b) { return join(a, b); });
        min_overlap_ = config_.min_overlap * root_box.area();

        tree_.resize(2 * references.size() - 1);
        const auto all = std::span(references).first(count);
        tree_[0] = build_in_parallel({all.data(), all.data() + count, spare, centers_of(all)}, 0);
        tree_.resize(used_);
        return std::move(tree_);
    }

private:
    static constexpr size_t min_parallel_size = 1024;

    /// Returns the root of the range's subtree, and stores the other nodes.
    TreeNode build_in_parallel(const Range& range, int depth) {
        if (stop_.stop_requested()) return *range.begin;
        if (range.size() < min_parallel_size) return build_on_one_thread(range, depth);
        Halves halves = partition_range(range, depth);
        // The high half makes way for the low half's spare room. Order does not matter, so only its front moves.
        Range& high = halves.high;
        const size_t gap = halves.low.spare;
        const size_t moved = std::min(gap, high.size());
        std::copy(high.begin, high.begin + moved, high.end + gap - moved);
        high.begin += gap;
        high.end += gap;

        const uint32_t left = used_.fetch_add(2, std::memory_order_relaxed);
        tbb::parallel_invoke([&] { tree_[left] = build_in_parallel(halves.low, depth + 1); },
                             [&] { tree_[left + 1] = build_in_parallel(high, depth + 1); });
        return fitted_parent(tree_, left, left + 1);
    }

    /// The nodes are collected first and then stored together, so that threads seldom meet at the counter. Children
    /// come before their parents, which get their boxes then.
    TreeNode build_on_one_thread(const Range& range, int depth) {
        BinaryTree nodes;
        nodes.reserve(4 * range.size());
        const TreeNode root = build_subtree(range, depth, nodes);
        const uint32_t first = used_.fetch_add(static_cast<uint32_t>(nodes.size()), std::memory_order_relaxed);
        const auto finished = [&](const TreeNode& node) {
            if (node.is_leaf()) return TreeNode::of(padded(node.box(), leaves_[node.left]), node.left);
            return fitted_parent(tree_, first + node.left, first + node.right);
        };
        for (size_t i = 0; i < nodes.size(); ++i) tree_[first + i] = finished(nodes[i]);
        return finished(root);
    }

    /// The high half is built first, so the low half can then grow over it and nothing has to move.
    TreeNode build_subtree(const Range& range, int depth, BinaryTree& nodes) const {
        if (range.size() == 1) return *range.begin;
        const Halves halves = partition_range(range, depth);
        const TreeNode high = build_subtree(halves.high, depth + 1, nodes);
        const TreeNode low = build_subtree(halves.low, depth + 1, nodes);
        nodes.push_back(low);
        nodes.push_back(high);
        const auto left = static_cast<uint32_t>(nodes.size() - 2);
        return TreeNode::of({}, left, left + 1);
    }

    /// Neither half is empty.
    Halves partition_range(Range range, int depth) const {
        Reference* middle = depth < config_.sah_depth ? partition_by_sah(range) : range.begin;
        return halves_at(range, middle != range.begin && middle != range.end ? middle : partition_at_median(range));
    }

    /// Returns where the high half starts.
    Reference* partition_by_sah(Range& range) const {
        if (range.size() == 2) {
            const SimdBox low = range.begin[0].box();
            const SimdBox high = range.begin[1].box();
            const Split object{
                .cost = low.area() + high.area(), .axis = range.centers.longest_axis(), .low = low, .high = high};
            Reference* middle = try_spatial_split(range, object);
            return middle != nullptr ? middle : range.begin + 1;
        }
        const Bins bins(range.centers, static_cast<int>(std::min<size_t>(config_.object_bins, 4 + range.size() / 4)));
        const Split object = best_object_split(range.references(), bins);
        if (!object.found()) return range.begin;
        if (Reference* middle = try_spatial_split(range, object)) return middle;
        return partition_references(range.references(), [&](const Reference& each) {
            return bins.index_of(each.box().center(), object.axis) < object.first_high_bin;
        });
    }

    /// Carries out a spatial split if one is better than the object split, and otherwise returns null.
    Reference* try_spatial_split(Range& range, const Split& object) const {
        // An axis along which the box is much thinner than it is long seldom has the best plane.
        constexpr float min_side_ratio = 0.35F;
        const SimdBox box = join(object.low, object.high);
        const SimdBox common = overlap(object.low, object.high);
        const bool overlaps_much = !common.empty() && common.area() > min_overlap_ &&
                                   common.size()[object.axis] >= config_.min_overlap_of_side * box.size()[object.axis];
        if (range.spare == 0 || !overlaps_much) return nullptr;

        // Among few references, most planes clip each of them, and that clipping is much of a build's time. So they get
        // fewer bins, in an even number that puts a plane in the middle.
        const auto count = static_cast<float>(range.size());
        const Bins bins(box, std::min(config_.spatial_bins, 2 + 2 * static_cast<int>(std::sqrt(count) / 4)));
        Split best;
        for (int axis = 0; axis < 3; ++axis) {
            if (box.size()[axis] < min_side_ratio * box.size()[box.longest_axis()]) continue;
            const Split spatial = best_spatial_split(range.references(), leaves_, bins, axis, range.spare);
            if (spatial.cost < best.cost) best = spatial;
        }
        if (!(best.cost < object.cost + config_.overlap_penalty * count * common.area())) return nullptr;
        return apply_spatial_split(range, best, bins.start_of(best.first_high_bin, best.axis));
    }

    static Reference* partition_at_median(const Range& range) {
        const int axis = range.centers.longest_axis();
        Reference* middle = range.begin + range.size() / 2;
        std::nth_element(range.begin, middle, range.end, [&](const Reference& a, const Reference& b) {
            return a.box().center()[axis] < b.box().center()[axis];
        });
        return middle;
    }

    /// Carries out a spatial split. A reference that straddles the plane stays whole if that is cheaper (reference
    /// unsplitting).
    Reference* apply_spatial_split(Range& range, Split split, float plane) const {
        const int axis = split.axis;
        auto low_count = static_cast<float>(split.low_count);
        auto high_count = static_cast<float>(split.high_count);
        return partition_references(range.references(), [&](Reference& each) {
            const SimdBox box = each.box();
            // One test for both ends, because which side a reference is on cannot be predicted.
            if (!(std::min(plane - box.min[axis], box.max[axis] - plane) > 0)) return box.min[axis] < plane;
            const float split_cost =
                range.spare > 0 ? split.low.area() * low_count + split.high.area() * high_count : HUGE_VALF;
            const float low_cost = join(split.low, box).area() * low_count + split.high.area() * (high_count - 1);
            const float high_cost = split.low.area() * (low_count - 1) + join(split.high, box).area() * high_count;
            if (split_cost < std::min(low_cost, high_cost)) {
                LeafSlicer slicer(leaves_[each.left], box, axis);
                const SimdBox low = slicer.cut(plane);
                *range.end++ = Reference::of(slicer.rest(), each.left);
                --range.spare;
                each = Reference::of(low, each.left);
                return true;
            }
            const bool is_low = low_cost < high_cost;
            (is_low ? split.low : split.high).grow(box);
            (is_low ? high_count : low_count) -= 1;
            return is_low;
        });
    }

    std::span<const shared::Leaf> leaves_;
    const SahConfig& config_;
    const std::stop_token& stop_;
    float min_overlap_ = 0;
    BinaryTree tree_;
    std::atomic<uint32_t> used_ = 1;
};

}  // namespace

BinaryTree build_sah_tree(std::span<const shared::Leaf> leaves, const SahConfig& config, const std::stop_token& stop) {
    return leaves.empty() ? BinaryTree() : SahBuilder(leaves, config, stop).build();
}

}  // namespace gnomon
