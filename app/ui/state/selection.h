#pragma once

#include <functional>
#include <span>

#include "engine/document/edit.h"

namespace gnomon {

/// A set of a scene's objects, by index.
class Selection {
public:
    /// The indices are ascending.
    std::span<const uint32_t> objects() const { return objects_; }
    bool empty() const { return objects_.empty(); }
    /// The selected object, if there is exactly one.
    std::optional<uint32_t> only() const;
    /// Whether all `count` objects from `first` on are selected.
    bool has(uint32_t first, uint32_t count = 1) const;

    void clear() { objects_.clear(); }
    /// The objects may be in any order.
    void set(std::vector<uint32_t> objects);
    /// Adds the objects, or removes them if all are selected already. Their indices must be ascending.
    void toggle(std::span<const uint32_t> objects);

    /// Returns the edit that applies `change` to each selected object.
    Edit edit(const Scene& scene, const std::function<void(Object&)>& change) const;

private:
    std::vector<uint32_t> objects_;
};

}  // namespace gnomon
