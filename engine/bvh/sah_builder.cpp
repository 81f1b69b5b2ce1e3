#include "engine/bvh/sah_builder.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <atomic>

#include "engine/bvh/splits.h"

namespace gnomon {
namespace {

/// The references of one subtree, with room after them for those that spatial splits add.
struct Range {
    Reference* begin;
    Reference* end;
    Reference* limit;

    size_t size() const { return static_cast<size_t>(end - begin); }
    size_t spare() const { return static_cast<size_t>(limit - end); }
};

class SahBuilder {
public:
    SahBuilder(std::span<const shared::Leaf> leaves, const SahConfig& config, const std::stop_token& stop)
        : leaves_(leaves), config_(config), stop_(stop) {}

    BinaryTree build() {
        const size_t count = leaves_.size();
        const auto wanted = static_cast<size_t>(config_.split_budget_ratio * static_cast<float>(count));
        std::vector<Reference> references(count + std::min(wanted, std::max(config_.split_budget_count, count / 4)));
        tbb::parallel_for(size_t{0}, count, [&](size_t i) {
            references[i] = {box_of(leaves_[i]), static_cast<uint32_t>(i)};
        });
        Box root_box;
        for (size_t i = 0; i < count; ++i) root_box.grow(references[i].box);
        min_overlap_ = config_.min_overlap * root_box.area();

        tree_.resize(2 * references.size() - 1);
        build_subtree(0, {references.data(), references.data() + count, references.data() + references.size()}, 0);
        tree_.resize(used_);
        return std::move(tree_);
    }

private:
    void build_subtree(uint32_t index, Range range, int depth) {
        if (range.size() == 1 || stop_.stop_requested()) {
            tree_[index] = {padded(range.begin->box, leaves_[range.begin->leaf]), range.begin->leaf};
            return;
        }
        Reference* middle = partition_range(range, depth);
        // The spare room is divided between the halves by count. Order does not matter, so only the front of the high
        // half moves.
        const size_t gap = range.spare() * static_cast<size_t>(middle - range.begin) / range.size();
        const size_t moved = std::min(gap, static_cast<size_t>(range.end - middle));
        std::copy(middle, middle + moved, range.end + gap - moved);

        const uint32_t left = used_.fetch_add(2, std::memory_order_relaxed);
        const auto low = [&] { build_subtree(left, {range.begin, middle, middle + gap}, depth + 1); };
        const auto high = [&] { build_subtree(left + 1, {middle + gap, range.end + gap, range.limit}, depth + 1); };
        if (constexpr size_t min_parallel_size = 512; range.size() >= min_parallel_size) {
            tbb::parallel_invoke(low, high);
        } else {
            low();
            high();
        }
        tree_[index] = {join(tree_[left].box, tree_[left + 1].box), left, left + 1};
    }

    /// Returns where the high half starts. Neither half is empty.
    Reference* partition_range(Range& range, int depth) const {
        Reference* middle = depth < config_.sah_depth ? partition_by_sah(range) : range.begin;
        return middle != range.begin && middle != range.end ? middle : partition_at_median(range);
    }

    bool is_worth_spatial_split(const Box& shared) const { return !shared.empty() && shared.area() > min_overlap_; }

    Reference* partition_by_sah(Range& range) const {
        const std::span<const Reference> references(range.begin, range.end);
        const auto bins = [](int max_bins, double wanted) {
            return static_cast<int>(std::min<double>(max_bins, wanted));
        };
        const auto count = static_cast<double>(range.size());
        if (range.size() == 2 && !is_worth_spatial_split(overlap(references[0].box, references[1].box)))
            return range.begin + 1;
        const Split object = best_object_split(references, bins(config_.object_bins, 2 * count));
        if (!object.found()) return range.begin;

        if (range.spare() > 0 && is_worth_spatial_split(overlap(object.low, object.high))) {
            // Among few references, most planes clip each of them, and that clipping is most of a build's time. So they
            // get fewer bins.
            const int slices = bins(config_.spatial_bins, 2 + std::sqrt(count));
            const Split spatial = best_spatial_split(references, leaves_, slices, range.spare());
            if (spatial.cost < object.cost) return apply_spatial_split(range, spatial);
        }
        return std::partition(range.begin, range.end, [&](const Reference& each) {
            return object.bins.index_of(each.box.center()[object.axis], object.axis) < object.first_high_bin;
        });
    }

    static Reference* partition_at_median(const Range& range) {
        Box centers;
        for (const Reference* each = range.begin; each != range.end; ++each) centers.grow(each->box.center());
        const vec3 size = centers.max - centers.min;
        const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
        Reference* middle = range.begin + range.size() / 2;
        std::nth_element(range.begin, middle, range.end, [&](const Reference& a, const Reference& b) {
            return a.box.center()[axis] < b.box.center()[axis];
        });
        return middle;
    }

    /// Carries out a spatial split. A reference that straddles the plane stays whole if that is cheaper (reference
    /// unsplitting).
    Reference* apply_spatial_split(Range& range, Split split) const {
        const int axis = split.axis;
        const float plane = split.bins.start_of(split.first_high_bin, axis);
        auto low_count = static_cast<float>(split.low_count);
        auto high_count = static_cast<float>(split.high_count);
        const auto goes_low = [&](Reference& each) {
            if (each.box.max[axis] <= plane && each.box.min[axis] < plane) return true;
            if (each.box.min[axis] >= plane) return false;
            const auto [low, high] = split_leaf(leaves_[each.leaf], each.box, axis, plane);
            const bool can_split = range.spare() > 0 && !low.empty() && !high.empty();
            const float split_cost =
                can_split ? split.low.area() * low_count + split.high.area() * high_count : HUGE_VALF;
            const float low_cost = join(split.low, each.box).area() * low_count + split.high.area() * (high_count - 1);
            const float high_cost = split.low.area() * (low_count - 1) + join(split.high, each.box).area() * high_count;
            if (split_cost < std::min(low_cost, high_cost)) {
                *range.end++ = {high, each.leaf};
                each.box = low;
                return true;
            }
            const bool is_low = low_cost < high_cost;
            (is_low ? split.low : split.high).grow(each.box);
            (is_low ? high_count : low_count) -= 1;
            return is_low;
        };
        Reference* middle = range.begin;
        for (Reference *each = range.begin, *end = range.end; each != end; ++each) {
            if (goes_low(*each)) std::swap(*each, *middle++);
        }
        return middle;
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
