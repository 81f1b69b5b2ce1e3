#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/scene/scene.h"

namespace gnomon {

/// Welds vertices: returns, for each vertex, the index of the first vertex at the same position.
std::vector<uint32_t> weld(const std::vector<vec3>& positions);

/// Vertex-to-corner adjacency: the triangle corners that meet at each position, whichever vertices they use. A corner's
/// index is 3 x triangle + 0, 1 or 2.
class VertexFans {
public:
    explicit VertexFans(const Geometry& geometry);

    size_t size() const { return starts_.size() - 1; }
    /// The corners of one fan, in ascending order. Some fans are empty.
    std::span<const uint32_t> operator[](size_t fan) const {
        return {corners_.data() + starts_[fan], corners_.data() + starts_[fan + 1]};
    }

private:
    std::vector<uint32_t> starts_;
    std::vector<uint32_t> corners_;
};

}  // namespace gnomon
