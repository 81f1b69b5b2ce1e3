#pragma once

#include <algorithm>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

/// Finds the boxes that overlap another. It halves by count, so it is quick to build.
class BoxTree {
public:
    struct Item {
        Bounds box;
        uint32_t number;
    };

    explicit BoxTree(std::vector<Item> items) : items_(std::move(items)), boxes_(items_.size()) {
        for (std::vector<Span> waiting{{0, items_.size()}}; !waiting.empty();) {
            const Span span = waiting.back();
            waiting.pop_back();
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
            waiting.insert(waiting.end(), {span.lower(), span.upper()});
        }
    }

    /// Calls `visit` with the number of each, for as long as that returns true.
    template <class Visit>
    void for_each_at(const Bounds& box, const Visit& visit) const {
        const auto overlaps = [&](const Bounds& other) {
            return glm::all(glm::lessThanEqual(box.min, other.max)) && glm::all(glm::lessThanEqual(other.min, box.max));
        };
        for (std::vector<Span> waiting{{0, items_.size()}}; !waiting.empty();) {
            const Span span = waiting.back();
            waiting.pop_back();
            if (span.begin == span.end || !overlaps(boxes_[span.middle()])) continue;
            if (const Item& item = items_[span.middle()]; overlaps(item.box) && !visit(item.number)) return;
            waiting.insert(waiting.end(), {span.lower(), span.upper()});
        }
    }

private:
    /// A node: the item in its middle, and a child on either side of that.
    struct Span {
        size_t begin;
        size_t end;

        size_t middle() const { return (begin + end) / 2; }
        Span lower() const { return {begin, middle()}; }
        Span upper() const { return {middle() + 1, end}; }
    };

    std::vector<Item> items_;
    /// Of each node, at the place of its middle.
    std::vector<Bounds> boxes_;
};

}  // namespace gnomon
