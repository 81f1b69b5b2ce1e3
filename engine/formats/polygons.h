#pragma once

#include <span>

#include "engine/formats/model.h"

namespace gnomon {

/// Triangulates polygons. A face of n corners always gives n - 2 triangles, with the face's winding.
class Triangulator {
public:
    /// Adds a triangle fan to `triangles`. The positions need not be known yet. Fewer than three corners add nothing.
    void add(std::span<const uint32_t> corners, std::vector<uvec3>& triangles) {
        if (corners.size() > 3) fans_.push_back({triangles.size(), corners.size() - 2});
        for (size_t last = 2; last < corners.size(); ++last) {
            triangles.emplace_back(corners[0], corners[last - 1], corners[last]);
        }
    }

    /// Adds a face with holes, which gives two more triangles for each hole. `rings` starts with the face's outline.
    void add_with_holes(std::vector<std::vector<uint32_t>> rings, Model& model);

    /// Triangulates the concave faces again, in place, by ear clipping, because a fan does not cover them correctly.
    void triangulate_concave(Model& model) const;

private:
    struct Fan {
        size_t first_triangle;
        size_t triangle_count;
    };

    std::vector<Fan> fans_;
};

}  // namespace gnomon
