#include "engine/bvh/splits.h"

#include <tbb/parallel_invoke.h>

#include <array>

#include "engine/bvh/slicer.h"

namespace gnomon {
namespace {

/// The bins along one axis. Only those in use are cleared, as most ranges are small and use few.
class Histogram {
public:
    explicit Histogram(int count) : count_(count) {
        for (int i = 0; i < count; ++i) bins_[i] = {SimdBox().min, SimdBox().max, 0, 0};
    }

    SimdBox box(int bin) const { return {bins_[bin].min, bins_[bin].max}; }

    void grow(int bin, const SimdBox& box) {
        bins_[bin].min = min4(bins_[bin].min, box.min);
        bins_[bin].max = max4(bins_[bin].max, box.max);
    }
    /// Counts a reference that reaches from bin `first` to bin `last`.
    void count_reference(int first, int last) {
        ++bins_[first].entries;
        ++bins_[last].exits;
    }

    void merge(const Histogram& other) {
        for (int i = 0; i < count_; ++i) {
            grow(i, other.box(i));
            bins_[i].entries += other.bins_[i].entries;
            bins_[i].exits += other.bins_[i].exits;
        }
    }

    /// Replaces `best` if a plane between the bins has a lower SAH cost, leaves something on both sides, and makes no
    /// more than `max_references` in all.
    void sweep(int axis, size_t max_references, Split& best) const {
        std::array<float, Bins::max_count> high_costs;
        std::array<uint32_t, Bins::max_count> high_counts;
        SimdBox sum;
        uint32_t count = 0;
        for (int i = count_ - 1; i > 0; --i) {
            sum.grow(box(i));
            high_counts[i] = count += bins_[i].exits;
            high_costs[i] = sum.area() * static_cast<float>(count);
        }
        sum = {};
        count = 0;
        float least = best.cost;
        int first_high = 0;
        for (int i = 1; i < count_; ++i) {
            sum.grow(box(i - 1));
            count += bins_[i - 1].entries;
            const float cost = sum.area() * static_cast<float>(count) + high_costs[i];
            if (cost < least && count != 0 && high_counts[i] != 0 && size_t{count} + high_counts[i] <= max_references) {
                least = cost;
                first_high = i;
            }
        }
        if (first_high == 0) return;
        best.cost = least;
        best.axis = axis;
        best.first_high_bin = first_high;
        best.high_count = high_counts[first_high];
    }

    /// Fills in the rest of a split that `sweep` has found here.
    void describe(Split& split) const {
        for (int i = 0; i < split.first_high_bin; ++i) {
            split.low.grow(box(i));
            split.low_count += bins_[i].entries;
        }
        for (int i = split.first_high_bin; i < count_; ++i) split.high.grow(box(i));
    }

private:
    struct Bin {
        Float4 min;
        Float4 max;
        uint32_t entries;
        uint32_t exits;
    };

    std::array<Bin, Bins::max_count> bins_;
    int count_;
};

template <size_t count>
using Histograms = std::array<Histogram, count>;

/// Adds each reference to histograms that start out empty, on several threads if there are many.
template <size_t count, class Add>
void add_references(Histograms<count>& sums, std::span<const Reference> references, const Add& add) {
    if (constexpr size_t min_parallel_size = 8192; references.size() < min_parallel_size) {
        for (const Reference& reference : references) add(sums, reference);
        return;
    }
    Histograms<count> others = sums;
    const size_t half = references.size() / 2;
    tbb::parallel_invoke([&] { add_references(sums, references.first(half), add); },
                         [&] { add_references(others, references.subspan(half), add); });
    for (size_t i = 0; i < count; ++i) sums[i].merge(others[i]);
}

}  // namespace

Bins::Bins(const SimdBox& span, int count)
    : start_(span.min),
      width_(span.size() / static_cast<float>(count)),
      inv_width_(static_cast<float>(count) / span.size()),
      last_(splat4(static_cast<float>(count - 1))),
      count_(count) {}

Split best_object_split(std::span<const Reference> references, const Bins& bins) {
    Histograms<3> axes{Histogram(bins.count()), Histogram(bins.count()), Histogram(bins.count())};
    add_references(axes, references, [bins](Histograms<3>& sums, const Reference& each) {
        const SimdBox box = each.box();
        const Int4 indices = bins.indices_of(box.center());
        const auto add = [&](Histogram& sum, int bin) {
            sum.grow(bin, box);
            sum.count_reference(bin, bin);
        };
        add(sums[0], indices[0]);
        add(sums[1], indices[1]);
        add(sums[2], indices[2]);
    });
    Split best;
    for (int axis = 0; axis < 3; ++axis) axes[axis].sweep(axis, references.size(), best);
    if (best.found()) axes[best.axis].describe(best);
    return best;
}

Split best_spatial_split(std::span<const Reference> references, std::span<const shared::Leaf> leaves, const Bins& bins,
                         int axis, size_t spare) {
    Histograms<1> row{Histogram(bins.count())};
    add_references(row, references, [bins, leaves, axis](Histograms<1>& sums, const Reference& each) {
        Histogram& sum = sums[0];
        const SimdBox box = each.box();
        const int first = bins.index_of(box.min, axis);
        const int last = bins.index_of(box.max, axis);
        sum.count_reference(first, last);
        if (first == last) return sum.grow(first, box);
        const auto add_slices = [&](auto slicer) {
            for (int i = first; i < last; ++i) sum.grow(i, slicer.cut(bins.start_of(i + 1, axis)));
            sum.grow(last, slicer.rest());
        };
        // Each side of any plane holds the first bin or the last. If both are already as wide as the box, clipping the
        // leaf would give the same costs, and in a large range they nearly always are.
        const SimdBox common = overlap(sum.box(first), sum.box(last));
        if (any_of_xyz((less4(box.min, common.min) | less4(common.max, box.max)) & lanes_other_than(axis))) {
            add_slices(LeafSlicer(leaves[each.left], box, axis));
        } else {
            add_slices(BoxSlicer(box, axis));
        }
    });
    Split best;
    row[0].sweep(axis, references.size() + spare, best);
    if (best.found()) row[0].describe(best);
    return best;
}

}  // namespace gnomon
