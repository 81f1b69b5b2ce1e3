#include "app/viewport/walking.h"

#include <gtest/gtest.h>

#include <random>

#include "app/viewport/interior.h"
#include "tests/window/box_world.h"

namespace gnomon::test {
namespace {

/// Whether the segment meets the box, by the separating axis theorem, which shares nothing with the ray caster.
bool segment_meets(const dvec3& from, const dvec3& to, const Bounds& box) {
    const dvec3 half = (box.max - box.min) / 2.0;
    const dvec3 way = (to - from) / 2.0;
    const dvec3 offset = from + way - box.center();
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        if (std::abs(offset[i]) > half[i] + std::abs(way[i])) return false;
        if (std::abs(offset[i] * way[j] - offset[j] * way[i]) > half[i] * std::abs(way[j]) + half[j] * std::abs(way[i]))
            return false;
    }
    return true;
}

class Walking : public testing::Test {
protected:
    WalkSpace space() const { return {world.axes.up, world.metre}; }
    void stand_at(const dvec3& floor) { walker = Walker::standing_at(space(), world.to_scene(floor), cast).value(); }
    dvec3 eye() const { return world.to_boxes(walker.eye()); }
    void walk(const dvec3& velocity, double seconds, double frames_a_second = 20) {
        for (int frame = 0; frame < seconds * frames_a_second; ++frame)
            walker.advance(world.to_scene(velocity) / world.metre, 1 / frames_a_second, cast);
    }
    /// It rises along X from the origin's level at `x`, and is as wide as from `z` to `z + 1`.
    void add_stairs(double x, double z, int steps, double rise, double going, double tread = HUGE_VAL) {
        for (int step = 1; step <= steps; ++step)
            world.boxes.push_back({{x + (step - 1) * going, std::max(step * rise - tread, 0.0), z},
                                   {x + step * going, step * rise, z + 1}});
    }

    BoxWorld world{{{{-10, -0.2, -10}, {10, 0, 10}}}};
    RayCaster cast = world.caster();
    Walker walker{{}, dvec3(0)};
};

TEST_F(Walking, AFrameTakesOneBatchOfRaysAndStandingTakesNone) {
    stand_at(dvec3(0));
    EXPECT_NEAR(eye().y, 1.65, 1e-9);
    world.batches = 0;
    walk(dvec3(0), 1);
    EXPECT_EQ(world.batches, 0);
    walk({4.2, 0, 0}, 1, 60);
    EXPECT_EQ(world.batches, 60);
    EXPECT_LT(glm::distance(eye(), dvec3(4.2, 1.65, 0)), 1e-9);
}

TEST_F(Walking, AWallStopsItAndItSlidesAlongAtFullSpeedIntoTheCorner) {
    world.axes = world_axes({0.3, 0.2, 1});
    std::tie(world.axes.right, world.axes.forward) =
        std::pair(0.98 * world.axes.right + std::sqrt(1 - 0.98 * 0.98) * world.axes.forward,
                  0.98 * world.axes.forward - std::sqrt(1 - 0.98 * 0.98) * world.axes.right);
    world.add_walls({-1, 0, -1}, {1, 3, 4}, 0.001);
    stand_at(dvec3(0));
    walk({1, 0, 1}, 3);
    EXPECT_LT(glm::distance(eye(), dvec3(0.75, 1.65, 3)), 0.01);
    walk({1, 0, 1}, 2);
    EXPECT_LT(glm::distance(eye(), dvec3(0.75, 1.65, 3.75)), 0.01);
}

TEST_F(Walking, ItPassesANarrowDoorOffCentreButNoSlit) {
    for (const double width : {0.7, 0.3}) {
        world.boxes.resize(1);
        world.boxes.push_back({{1, 0, -5}, {1.2, 3, -width / 2}});
        world.boxes.push_back({{1, 0, width / 2}, {1.2, 3, 5}});
        world.boxes.push_back({{1, 2, -5}, {1.2, 3, 5}});
        stand_at({0, 0, 0.6 * width / 2});
        walk({1.4, 0, 0}, 2);
        EXPECT_EQ(eye().x > 2, width > 0.5) << eye().x;
        EXPECT_EQ(eye().x < 1, width < 0.5) << eye().x;
    }
}

TEST_F(Walking, ItClimbsAndDescendsSolidAndOpenStairsAtAnyFrameRate) {
    for (const auto& [tread, frames] : {std::pair(HUGE_VAL, 4.0), std::pair(0.04, 60.0)}) {
        world.boxes.resize(1);
        add_stairs(1, -0.5, 8, 0.2, 0.22, tread);
        world.boxes.push_back({{2.76, 1.4, -3}, {9, 1.6, 3}});
        stand_at(dvec3(0));
        walk({2, 0, 0}, 2, frames);
        walk(dvec3(0), 1);
        EXPECT_LT(glm::distance(eye(), dvec3(4, 1.6 + 1.65, 0)), 0.2) << eye().x;
        EXPECT_NEAR(eye().y, 1.6 + 1.65, 1e-4);
        walk({-2, 0, 0}, 2, frames);
        walk(dvec3(0), 1);
        EXPECT_NEAR(eye().y, 1.65, 1e-4);
        EXPECT_TRUE(walker.is_at_rest());
    }
}

TEST_F(Walking, ATableTopAndALedgeStopItAndItDucksUnderALowCeiling) {
    world.boxes.push_back({{1, 0.72, -1}, {2, 0.73, 1}});
    world.boxes.push_back({{-2, 0, -1}, {-1, 0.5, 1}});
    world.boxes.push_back({{-2, 1.4, 2}, {2, 1.8, 9}});
    stand_at(dvec3(0));
    walk({1.4, 0, 0}, 1.5);
    EXPECT_LT(glm::distance(eye(), dvec3(0.85, 1.65, 0)), 0.1);
    walk({-1.4, 0, 0}, 2);
    EXPECT_LT(glm::distance(eye(), dvec3(-0.75, 1.65, 0)), 0.01);
    walk({0, 0, 1.4}, 2.5);
    EXPECT_GT(eye().z, 3);
    EXPECT_NEAR(eye().y, 1.3, 1e-3);
    EXPECT_FALSE(Walker::standing_at(space(), {1.5, 0, 0}, cast));
}

TEST_F(Walking, AHandrailWithNothingUnderItStopsItFromAnySide) {
    world.boxes.push_back({{1, 0.96, -9}, {1.04, 1, 9}});
    for (int degrees = -60; degrees <= 60; degrees += 15) {
        stand_at(dvec3(0));
        const double angle = glm::radians(static_cast<double>(degrees));
        walk(1.4 * dvec3(std::cos(angle), 0, std::sin(angle)), 2.5, 60);
        EXPECT_NEAR(eye().x, 0.85, 0.1) << degrees;
    }
}

TEST_F(Walking, ItFallsAsGravitySaysButNotOffTheEdgeOfTheWorld) {
    world.boxes.push_back({{-1, 0, -1}, {1, 20, 1}});
    stand_at({0, 20, 0});
    world.boxes.pop_back();
    walker.wake();
    walk(dvec3(0), 1.5, 50);
    // The eye trails the feet by a few frames.
    EXPECT_NEAR(eye().y, 21.65 - 9.81 / 2 * std::pow(1.5 - 0.09, 2), 0.3);
    walk({4, 0, 1}, 5);
    EXPECT_NEAR(eye().x, 10, 0.2);
    EXPECT_NEAR(eye().y, 1.65, 1e-4);
    EXPECT_GT(eye().z, 4);
}

TEST_F(Walking, NoKeysOrFrameTimesTakeItThroughAWallOrAFloor) {
    double walked = 0;
    int upstairs = 0;
    for (uint32_t seed = 0; seed < 60; ++seed) {
        std::mt19937 engine(seed);
        const auto between = [&](double low, double high) { return low + (high - low) * engine() / 4294967296.0; };
        world.axes = axes_of({dvec3(0), {between(-1, 1), between(-1, 1), 1}, {between(-1, 1), 1, between(-1, 1)}});
        world.metre = std::pow(10, between(-2, 3));
        const double thin = seed % 2 == 0 ? 1e-4 : 0.1;
        const double door = between(0.4, 1);
        world.boxes = {{{-4, -thin, -3}, {4, 0, 3}},          {{-1, 0, -3}, {-1 + thin, 5, 0}},
                       {{-1, 0, door}, {-1 + thin, 5, 3}},    {{-4, between(1, 2.2), -3}, {-2.5, 2.3, 3}},
                       {{1.5, 1.2 - thin, -3}, {4, 1.2, 1}},  {{0.5, 0, 1.5}, {0.51, 5, 1.51}},
                       {{-4, between(2.4, 4), -3}, {4, 5, 3}}};
        world.add_walls({-4, 0, -3}, {4, 5, 3}, thin);
        add_stairs(0, -1.5, 6, 0.2, 0.25, seed % 3 == 0 ? thin : HUGE_VAL);
        stand_at({-0.5, 0, -1});
        // The first keys lead up the stairs.
        dvec3 velocity(2, 0, 0);
        for (int frame = 0; frame < 90; ++frame) {
            if (frame > 25 && between(0, 1) < 0.15) velocity = between(0, 4) * dvec3(between(-1, 1), 0, between(-1, 1));
            const double seconds = between(0, 1) < 0.05 ? between(0.1, 0.6) : between(0.001, 0.08);
            // A long frame takes several steps, each of which casts one batch.
            dvec3 last = eye();
            const auto check = [&] {
                for (const Bounds& box : world.boxes)
                    ASSERT_FALSE(segment_meets(last, eye(), box)) << "seed " << seed << ", frame " << frame;
                ASSERT_GT(eye().y, 0.8) << "seed " << seed << ", frame " << frame;
                walked += glm::distance(std::exchange(last, eye()), eye());
            };
            walker.advance(world.to_scene(velocity) / world.metre, seconds, [&](std::span<const QueryRay> rays) {
                check();
                return cast(rays);
            });
            check();
            if (HasFatalFailure()) return;
            upstairs += eye().y > 2.5 ? 1 : 0;
        }
    }
    EXPECT_GT(walked, 300);
    EXPECT_GT(upstairs, 300);
}

TEST_F(Walking, AHouseIsMostlyInsideAndNeitherASolidNorAYardIs) {
    world.metre = 100;
    const Bounds bounds{{-400, -20, -300}, {400, 320, 300}};
    world.boxes = {{{-4, -0.2, -3}, {4, 0, 3}}, {{-1, 0, -1}, {1, 3, 1}}};
    EXPECT_FALSE(find_interior(space(), bounds, cast));
    world.boxes.push_back({{-4, 3, -3}, {4, 3.2, 3}});
    world.add_walls({-3.9, 0, -2.9}, {3.9, 3, 2.9}, 0.1);
    const Interior interior = find_interior(space(), bounds, cast).value();
    EXPECT_TRUE(interior.is_most_of_model());
    EXPECT_NEAR(interior.floor.y, 0, 1e-9);
    EXPECT_GT(std::max(std::abs(interior.floor.x), std::abs(interior.floor.z)), 150);
    world.boxes = {{{-4, -0.2, -3}, {4, 3.2, 3}}};
    EXPECT_FALSE(find_interior(space(), bounds, cast));
}

TEST(WalkingScale, FollowsTheUnitOrElseMakesTheSceneABuilding) {
    const auto house = [](double metre) { return Bounds{dvec3(0), metre * dvec3(12, 7, 10)}; };
    EXPECT_DOUBLE_EQ(metre_in(Unit::foot, house(1)), 1 / 0.3048);
    for (const double metre : {1.0, 100.0, 1000.0}) EXPECT_EQ(metre_in(Unit::unknown, house(metre)), metre);
    EXPECT_NEAR(metre_in(Unit::unknown, house(0.01)), 0.017, 0.001);
}

}  // namespace
}  // namespace gnomon::test
