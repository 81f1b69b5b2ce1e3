#pragma once

#include <span>

#include "engine/formats/model.h"

namespace gnomon {

/// Cuts faces into triangles. A face of n corners always gives n - 2, wound as it is.
class Polygons {
public:
    /// Adds a fan to `triangles`. The positions need not be known yet. Fewer than three corners add nothing.
    void add(std::span<const uint32_t> corners, std::vector<uvec3>& triangles) {
        if (corners.size() > 3) fans_.push_back({triangles.size(), corners.size() - 2});
        for (size_t last = 2; last < corners.size(); ++last) {
            triangles.emplace_back(corners[0], corners[last - 1], corners[last]);
        }
    }

    /// The same for a face with holes, which gives two more triangles for each. `rings` starts with its outline.
    void add_with_holes(std::vector<std::vector<uint32_t>> rings, Model& model);

    /// Cuts anew, in place, the faces that a fan does not cover rightly.
    void recut_concave(Model& model) const;

private:
    struct Fan {
        size_t first_triangle;
        size_t triangle_count;
    };

    std::vector<Fan> fans_;
};

}  // namespace gnomon
