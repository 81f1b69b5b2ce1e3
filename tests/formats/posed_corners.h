#pragma once

#include "tests/formats/loading.h"

namespace gnomon::test {

/// The corners of every triangle, at that many seconds into the first clip or else at rest. Baked triangles come first.
std::vector<dvec3> posed_corners(Scene scene, std::optional<double> seconds = {});

/// Matches these points, in any order.
testing::Matcher<std::vector<dvec3>> are_points(const std::vector<dvec3>& points, double tolerance = 1e-5);

}  // namespace gnomon::test
