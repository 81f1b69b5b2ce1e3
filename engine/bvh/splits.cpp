#include "engine/bvh/splits.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <array>

namespace gnomon {
namespace {

struct Bin {
    Box box;
    uint32_t entries = 0;
    uint32_t exits = 0;
};

struct Histogram {
    std::array<std::array<Bin, Bins::max_count>, 3> axes;

    void grow(const Histogram& other) {
        for (size_t axis = 0; axis < 3; ++axis) {
            for (size_t i = 0; i < Bins::max_count; ++i) {
                axes[axis][i].box.grow(other.axes[axis][i].box);
                axes[axis][i].entries += other.axes[axis][i].entries;
                axes[axis][i].exits += other.axes[axis][i].exits;
            }
        }
    }
};

/// Adds each reference to a `Sum`, on several threads if there are many.
template <class Sum, class Add>
Sum gather(std::span<const Reference> references, const Add& add, size_t grain = 8192) {
    if (references.size() < 2 * grain) {
        Sum sum;
        for (const Reference& reference : references) add(sum, reference);
        return sum;
    }
    return tbb::parallel_reduce(
        tbb::blocked_range<size_t>(0, references.size(), grain), Sum(),
        [&](const tbb::blocked_range<size_t>& range, Sum sum) {
            for (size_t i = range.begin(); i < range.end(); ++i) add(sum, references[i]);
            return sum;
        },
        [](Sum sum, const Sum& other) {
            sum.grow(other);
            return sum;
        });
}

/// Sweeps over the bins for the plane with the least SAH cost that leaves something on both sides, and no more than
/// `max_references` in all.
Split sweep(const Histogram& histogram, const Bins& bins, size_t max_references) {
    Split best;
    std::array<Bin, Bins::max_count> above;
    for (int axis = 0; axis < 3; ++axis) {
        if (!bins.has_width(axis)) continue;
        const auto& row = histogram.axes[axis];
        Bin sum;
        for (int i = bins.count() - 1; i > 0; --i) {
            sum.box.grow(row[i].box);
            sum.exits += row[i].exits;
            above[i] = sum;
        }
        sum = {};
        for (int i = 1; i < bins.count(); ++i) {
            sum.box.grow(row[i - 1].box);
            sum.entries += row[i - 1].entries;
            const Bin& high = above[i];
            if (sum.entries == 0 || high.exits == 0 || size_t{sum.entries} + high.exits > max_references) continue;
            const float cost =
                sum.box.area() * static_cast<float>(sum.entries) + high.box.area() * static_cast<float>(high.exits);
            if (cost < best.cost) best = {cost, bins, axis, i, sum.box, high.box, sum.entries, high.exits};
        }
    }
    return best;
}

}  // namespace

Bins::Bins(const Box& span, int count) : start_(span.min), count_(count), last_(static_cast<float>(count - 1)) {
    for (int axis = 0; axis < 3; ++axis) {
        const float inv_width = static_cast<float>(count) / (span.max[axis] - span.min[axis]);
        inv_width_[axis] = std::isfinite(inv_width) ? inv_width : 0;
    }
}

Split best_object_split(std::span<const Reference> references, int bin_count) {
    const Bins bins(gather<Box>(references, [](Box& box, const Reference& each) { box.grow(each.box.center()); }),
                    bin_count);
    const auto histogram = gather<Histogram>(references, [&](Histogram& sum, const Reference& each) {
        const vec3 center = each.box.center();
        for (int axis = 0; axis < 3; ++axis) {
            Bin& bin = sum.axes[axis][bins.index_of(center[axis], axis)];
            bin.box.grow(each.box);
            ++bin.entries;
            ++bin.exits;
        }
    });
    return sweep(histogram, bins, references.size());
}

Split best_spatial_split(std::span<const Reference> references, std::span<const shared::Leaf> leaves, int bin_count,
                         size_t spare) {
    constexpr size_t grain_size = 512;
    const Bins bins(gather<Box>(references, [](Box& box, const Reference& each) { box.grow(each.box); }), bin_count);
    const auto histogram = gather<Histogram>(
        references,
        [&](Histogram& sum, const Reference& each) {
            for (int axis = 0; axis < 3; ++axis) {
                auto& row = sum.axes[axis];
                const int first = bins.index_of(each.box.min[axis], axis);
                const int last = bins.index_of(each.box.max[axis], axis);
                Box rest = each.box;
                for (int i = first; i < last && !rest.empty(); ++i) {
                    const auto [low, high] = split_leaf(leaves[each.leaf], rest, axis, bins.start_of(i + 1, axis));
                    row[i].box.grow(low);
                    rest = high;
                }
                row[last].box.grow(rest);
                ++row[first].entries;
                ++row[last].exits;
            }
        },
        grain_size);
    return sweep(histogram, bins, references.size() + spare);
}

}  // namespace gnomon
