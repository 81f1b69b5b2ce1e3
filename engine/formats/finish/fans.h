#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/scene/scene.h"

namespace gnomon {

/// For each vertex, the first one at the same position.
std::vector<uint32_t> weld(const std::vector<vec3>& positions);

/// The corners that meet at each position, whichever vertices they use. A corner is numbered 3 x triangle + 0, 1 or 2.
class Fans {
public:
    explicit Fans(const Geometry& geometry);

    size_t size() const { return starts_.size() - 1; }
    /// In rising order. Some fans are empty.
    std::span<const uint32_t> operator[](size_t fan) const {
        return {corners_.data() + starts_[fan], corners_.data() + starts_[fan + 1]};
    }

private:
    std::vector<uint32_t> starts_;
    std::vector<uint32_t> corners_;
};

}  // namespace gnomon
