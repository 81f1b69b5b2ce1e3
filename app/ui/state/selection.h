#pragma once

#include <functional>
#include <span>

#include "engine/document/edit.h"

namespace gnomon {

/// Some objects of a scene, by number.
class Selection {
public:
    /// Their numbers rise.
    std::span<const uint32_t> objects() const { return objects_; }
    bool empty() const { return objects_.empty(); }
    /// If there is exactly one.
    std::optional<uint32_t> only() const;
    /// Whether it has that object, and so many after it.
    bool has(uint32_t first, uint32_t count = 1) const;

    void clear() { objects_.clear(); }
    /// In any order.
    void set(std::vector<uint32_t> objects);
    /// Adds them, or takes them away if it has them all. Their numbers rise.
    void toggle(std::span<const uint32_t> objects);

    /// What makes that change to each.
    Edit edit(const Scene& scene, const std::function<void(Object&)>& change) const;

private:
    std::vector<uint32_t> objects_;
};

}  // namespace gnomon
