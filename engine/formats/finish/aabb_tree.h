#pragma once

#include <algorithm>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

/// An AABB tree for overlap queries. It splits at the median, so it is quick to build.
class AabbTree {
public:
    struct Item {
        Bounds box;
        uint32_t number;
    };

    explicit AabbTree(std::vector<Item> items) : items_(std::move(items)), boxes_(items_.size()) {
        for (std::vector<Span> stack{{0, items_.size()}}; !stack.empty();) {
            const Span span = stack.back();
            stack.pop_back();
            if (span.begin == span.end) continue;
            Bounds& all = boxes_[span.middle()];
            Bounds centers;
            for (size_t i = span.begin; i < span.end; ++i) {
                all.grow(items_[i].box);
                centers.grow(items_[i].box.center());
            }
            const dvec3 size = centers.max - centers.min;
            int axis = size.x > size.y ? 0 : 1;
            if (size.z > size[axis]) axis = 2;
            std::nth_element(items_.data() + span.begin, items_.data() + span.middle(), items_.data() + span.end,
                             [&](const Item& a, const Item& b) { return a.box.center()[axis] < b.box.center()[axis]; });
            stack.insert(stack.end(), {span.lower(), span.upper()});
        }
    }

    /// Calls `visit` with the index of each item that overlaps `box`, until `visit` returns false.
    template <class Visit>
    void for_each_overlap(const Bounds& box, const Visit& visit) const {
        const auto overlaps = [&](const Bounds& other) {
            return glm::all(glm::lessThanEqual(box.min, other.max)) && glm::all(glm::lessThanEqual(other.min, box.max));
        };
        for (std::vector<Span> stack{{0, items_.size()}}; !stack.empty();) {
            const Span span = stack.back();
            stack.pop_back();
            if (span.begin == span.end || !overlaps(boxes_[span.middle()])) continue;
            if (const Item& item = items_[span.middle()]; overlaps(item.box) && !visit(item.number)) return;
            stack.insert(stack.end(), {span.lower(), span.upper()});
        }
    }

private:
    /// A node of the implicit tree: its item is in the middle of the range, with a child on either side.
    struct Span {
        size_t begin;
        size_t end;

        size_t middle() const { return (begin + end) / 2; }
        Span lower() const { return {begin, middle()}; }
        Span upper() const { return {middle() + 1, end}; }
    };

    std::vector<Item> items_;
    /// Each node's AABB, stored at the index of its middle item.
    std::vector<Bounds> boxes_;
};

}  // namespace gnomon
