#include "app/viewport/camera_controls.h"

#include <gtest/gtest.h>

#include <random>

namespace gnomon {
namespace {

constexpr Size picture{640, 480};

testing::AssertionResult near(const dvec3& a, const dvec3& b, double tolerance = 1e-9) {
    if (glm::distance(a, b) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << a.x << ' ' << a.y << ' ' << a.z << " is not " << b.x << ' ' << b.y << ' '
                                       << b.z;
}

/// Where a pinhole camera shows a point.
dvec3 pixel_of(const Camera& camera, const dvec3& point) {
    const dvec3 forward = glm::normalize(camera.target - camera.eye);
    const dvec3 right = glm::normalize(glm::cross(forward, camera.up));
    const dvec3 offset = point - camera.eye;
    const double scale = 240 / std::tan(glm::radians(camera.fov / 2)) / glm::dot(offset, forward);
    return {320 + scale * glm::dot(offset, right), 240 - scale * glm::dot(offset, glm::cross(right, forward)), 0};
}

/// With any up, of any length.
std::vector<Camera> some_cameras() {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> number(-5, 5);
    const auto point = [&] { return dvec3{number(random), number(random), number(random)}; };
    std::vector<Camera> cameras(50);
    for (Camera& camera : cameras) camera = {point(), point(), point(), 60 + 8 * number(random)};
    return cameras;
}

TEST(Orbit, SwingsTheEyeAroundTheWorldsUp) {
    EXPECT_TRUE(near(orbited({{1, 2, 8}, {1, 2, 3}}, {90, 0}).eye, {-4, 2, 3}));
    EXPECT_TRUE(near(orbited({{0, 0, 2}, {0, 0, 0}}, {0, -30}).eye, {0, 1, std::sqrt(3)}));
    EXPECT_TRUE(near(orbited({{0, -4, 3}, {0, 0, 0}, {0, 0, 1}}, {90, 0}).eye, {-4, 0, 3}));
}

TEST(Orbit, KeepsThePivotTheDistanceAndTheHeightUnderAnyUp) {
    for (const Camera& before : some_cameras()) {
        const Camera after = orbited(before, {37, 0});
        EXPECT_EQ(after.target, before.target);
        EXPECT_NEAR(glm::distance(after.eye, after.target), glm::distance(before.eye, before.target), 1e-9);
        EXPECT_NEAR(glm::dot(after.eye, before.up), glm::dot(before.eye, before.up), 1e-9);
        EXPECT_TRUE(near(orbited(after, {-37, 0}).eye, before.eye));
    }
}

TEST(Orbit, StopsShortOfThePole) {
    const double angle = glm::radians(max_pitch_degrees);
    EXPECT_TRUE(near(orbited({{0, 0, 1}, {0, 0, 0}}, {0, -400}).eye, {0, std::sin(angle), std::cos(angle)}));
}

TEST(Orbit, LeavesThePoleWithoutRolling) {
    for (const double side : {1, -1}) {
        const Camera before{{0, 3 * side, 0}, {0, 0, 0}};
        EXPECT_TRUE(near(axes_of(orbited(before, {0, 10 * side})).right, axes_of(before).right));
    }
}

TEST(Orbit, KeepsMillimetresFarFromTheOrigin) {
    const dvec3 far(5e6, 100, -4e6);
    Camera camera{far + dvec3(0, 0, 0.001), far};
    for (int step = 0; step < 90; ++step) camera = orbited(camera, {1, 0});
    EXPECT_TRUE(near(camera.eye - far, {-0.001, 0, 0}, 1e-7));
}

TEST(LookAround, TurnsTheViewAndKeepsTheEye) {
    const Camera camera = turned({{1, 1, 1}, {1, 1, -1}}, {90, 30});
    EXPECT_EQ(camera.eye, dvec3(1));
    EXPECT_TRUE(near(camera.target, {1 + std::sqrt(3), 2, 1}));
}

TEST(Pan, KeepsTheGrabbedPointUnderTheCursor) {
    for (const Camera& camera : some_cameras()) {
        const dvec3 point = camera.eye + 3.0 * direction_through(camera, picture, {100, 400});
        EXPECT_TRUE(near(pixel_of(panned(camera, picture, {55, -20}, depth_of(camera, point)), point), {155, 380, 0}));
    }
}

TEST(Zoom, KeepsTheAnchorUnderTheCursorAndScalesItsDistance) {
    for (const Camera& before : some_cameras()) {
        const dvec3 anchor = before.eye + 3.0 * direction_through(before, picture, {500, 90});
        const Camera after = zoomed(before, anchor, 0.5, 10);
        EXPECT_TRUE(near(pixel_of(after, anchor), {500, 90, 0}));
        EXPECT_NEAR(glm::distance(after.eye, anchor), 1.5, 1e-9);
        EXPECT_NEAR(depth_of(after, after.target), depth_of(after, anchor), 1e-9);
    }
}

TEST(Zoom, HasLimitsThatFollowTheScenesSize) {
    for (const double size : {1e-3, 1.0, 1e5}) {
        const Camera camera{{0, 0, size}, {0, 0, 0}};
        EXPECT_NEAR(zoomed(camera, dvec3(0), 0, size).eye.z / size, 1e-5, 1e-12);
        EXPECT_NEAR(zoomed(camera, dvec3(0), HUGE_VAL, size).eye.z / size, 1e3, 1e-9);
    }
}

TEST(Zoom, DoesNotJumpFromBeyondALimit) {
    EXPECT_TRUE(near(zoomed({{0, 0, 1e4}, {0, 0, 0}}, dvec3(0), 2, 1).eye, {0, 0, 1e4}));
    EXPECT_TRUE(near(zoomed({{0, 0, 1e4}, {0, 0, 0}}, dvec3(0), 0.5, 1).eye, {0, 0, 5e3}));
}

TEST(Fly, GoesAlongTheViewButRisesAlongTheWorldsUp) {
    const Camera camera{{0, 0, 0}, {0, 3, -4}, {0, 0, 2}};
    EXPECT_TRUE(near(flown(camera, {0, 0, 5}).eye, {0, 3, -4}));
    EXPECT_TRUE(near(flown(camera, {0, 1, 0}).eye, {0, 0, 1}));
    EXPECT_TRUE(near(flown(camera, {2, 0, 0}).target, {2, 3, -4}));
}

TEST(Bearing, ReadsBackUnderAnyUp) {
    EXPECT_TRUE(near(direction_of({90, 0}, {0, 1, 0}), {1, 0, 0}));
    for (const Camera& camera : some_cameras()) {
        EXPECT_TRUE(near(direction_of(bearing_of(camera.eye, camera.up), camera.up), glm::normalize(camera.eye)));
    }
}

TEST(Camera, IsUnusableWithoutADirectionOrAnUp) {
    EXPECT_TRUE(is_usable({}));
    EXPECT_FALSE(is_usable({dvec3(1), dvec3(1)}));
    EXPECT_FALSE(is_usable({dvec3(1), dvec3(0), dvec3(0)}));
    EXPECT_FALSE(is_usable({dvec3(NAN), dvec3(0)}));
}

}  // namespace
}  // namespace gnomon
