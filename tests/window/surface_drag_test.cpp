#include "app/viewport/surface_drag.h"

#include <gtest/gtest.h>

#include "app/viewport/projection.h"
#include "tests/window/box_world.h"

namespace gnomon::test {
namespace {

TEST(SurfaceDrag, ACupDropsOffATableAndGetsBackOnWhileABoxPassesUnderIt) {
    BoxWorld world{{{{-9, -1, -9}, {9, 0, 9}}, {{-1, 0.7, -1}, {1, 0.75, 1}}}, world_axes({0, 0, 1})};
    const RayCaster cast = world.caster();
    SurfaceDrag cup = SurfaceDrag::start(world.axes, {{0, 0.75, 0}, {0.1, 0.85, 0.1}}, cast).value();
    EXPECT_LT(glm::distance(cup.move({2, 0, 5}, cast), dvec3(2, 0, -0.75)), 1e-9);
    EXPECT_LT(glm::distance(cup.move({-2, 0, 0}, cast), dvec3(-2, 0, 0.75)), 1e-9);
    SurfaceDrag box = SurfaceDrag::start(world.axes, {{-3, 0, 0}, {-2.5, 0.5, 0.5}}, cast).value();
    EXPECT_EQ(box.move({3, 0, 0}, cast), dvec3(3, 0, 0));
    EXPECT_EQ(box.move({30, 0, 0}, cast), dvec3(30, 0, 0));
    EXPECT_FALSE(SurfaceDrag::start(world.axes, {{20, 0, 0}, {21, 1, 1}}, cast));
    SurfaceDrag rug = SurfaceDrag::start(world.axes, {{-4, 0, -4}, {4, 0.01, 4}}, cast).value();
    EXPECT_EQ(rug.move({0.2, 0, 0}, cast), dvec3(0.2, 0, 0));
}

TEST(SurfaceDrag, OneLongMoveClimbsAFlightOfStairsAndAFloatingBoxKeepsItsGap) {
    BoxWorld world{{{{-9, -1, -9}, {9, 0, 9}}}};
    for (int step = 1; step <= 10; ++step) world.boxes.push_back({{0.3 * step, 0, -1}, {9, 0.2 * step, 1}});
    const RayCaster cast = world.caster();
    for (const double gap : {0.0, 0.4}) {
        SurfaceDrag box = SurfaceDrag::start(world.axes, {{-1, gap, 0}, {-0.5, gap + 0.5, 0.5}}, cast).value();
        EXPECT_NEAR(box.move({6, 0, 0}, cast).y, 2, 1e-9);
    }
}

TEST(SurfaceDrag, TheHeldPointStaysUnderThePointerAndAtTheHorizonStaysNear) {
    const Camera camera{{0, 3, 5}, dvec3(0)};
    const Projection projection(camera, {400, 300});
    const dvec3 point(0.5, 1, 0);
    const dvec3 moved = dragged_horizontally(point, {30, 40}, camera, {400, 300}, {0, 1, 0});
    EXPECT_NEAR(moved.y, 1, 1e-9);
    EXPECT_LT(glm::distance(projection.project(moved), projection.project(point) + dvec2(30, 40)), 1e-9);
    const dvec3 pushed = dragged_horizontally(point, {0, -140}, camera, {400, 300}, {0, 1, 0});
    EXPECT_NEAR(pushed.y, 1, 1e-9);
    EXPECT_NEAR(pushed.z, -4, 2);
}

}  // namespace
}  // namespace gnomon::test
