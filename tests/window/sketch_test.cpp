#include "app/viewport/sketch.h"

#include <gtest/gtest.h>

namespace gnomon {
namespace {

constexpr Size sketch_size{400, 200};
/// At the origin, looking down -Z. A unit at depth 1 is 100 pixels.
const Camera straight{dvec3(0), {0, 0, -1}, {0, 1, 0}, 90};

std::vector<bool> all_seen(std::span<const dvec3> points) {
    std::vector<bool> seen(points.size(), true);
    return seen;
}

TEST(Projection, UndoesTheCamerasRaysEvenFarFromTheOrigin) {
    const Camera camera{{5e6, 3, -2e6}, {5e6 + 4, 1, -2e6 + 1}, {0, 0, 1}, 35};
    const Projection projection(camera, sketch_size);
    const dvec2 place(31.5, 170.25);
    const dvec3 point = camera.eye + 7.0 * direction_through(camera, sketch_size, place);
    EXPECT_LT(glm::distance(projection.project(point), place), 1e-5);
    EXPECT_LT(glm::distance(projection.unproject(place, projection.depth_of(point)), point), 1e-7);
    EXPECT_FALSE(projection.project_if_visible(2.0 * camera.eye - point));
}

TEST(Sketch, ALineThatPassesTheEyeEndsAtThePicturesEdgeAndOneBehindItIsLeftOut) {
    const std::vector<WorldLine> strokes = {{{{1, 0, -4}, {1, 0, 9}}}, {{{0, 0, 1}, {1, 1, 2}}}};
    const std::vector<ScreenLine> sketch = project_lines(strokes, {straight, sketch_size}, all_seen);
    ASSERT_EQ(sketch.size(), 1U);
    EXPECT_LT(glm::distance(sketch[0].from, dvec2(225, 100)), 1e-9);
    EXPECT_LT(glm::distance(sketch[0].to, dvec2(400, 100)), 1e-9);
}

TEST(Sketch, IsCutWhereALineGoesBehindAWall) {
    const VisibilityQuery before_the_wall = [](std::span<const dvec3> points) {
        std::vector<bool> seen;
        for (const dvec3& point : points) seen.push_back(point.z > -2);
        return seen;
    };
    const std::vector<WorldLine> strokes = {{{{1, 0, -1}, {1, 0, -100}}, LineKind::lit, true}};
    const std::vector<ScreenLine> sketch = project_lines(strokes, {straight, sketch_size}, before_the_wall);
    ASSERT_EQ(sketch.size(), 2U);
    EXPECT_TRUE(sketch[0].seen);
    EXPECT_FALSE(sketch[1].seen);
    EXPECT_NEAR(sketch[0].to.x, 250, 1.1);
    EXPECT_EQ(sketch[1].from, sketch[0].to);
}

}  // namespace
}  // namespace gnomon
