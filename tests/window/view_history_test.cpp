#include "app/viewport/view_history.h"

#include <gtest/gtest.h>

#include "app/viewport/camera_controls.h"
#include "engine/scene/framing.h"

namespace gnomon::test {
namespace {

Viewpoint view_from(double x, double fov = 45) {
    return {{{x, 0, 5}, dvec3(0), {0, 1, 0}, fov}};
}

TEST(ViewHistory, KeepsEachPlaceOfRestAndANewMoveDropsTheViewsAhead) {
    ViewHistory history(view_from(0).camera);
    for (int frame = 1; frame <= 100; ++frame) history.follow(view_from(frame), 0.02 * frame);
    history.follow(view_from(200), 10);
    history.visit(view_from(300));
    history.visit(view_from(300));
    for (const double x : {200, 100, 0}) EXPECT_EQ(history.go(-1).value().camera.eye.x, x);
    EXPECT_FALSE(history.go(-1));
    EXPECT_EQ(history.go(1).value().camera.eye.x, 100);
    history.follow(view_from(101), 10.1);
    EXPECT_FALSE(history.go(1));
    EXPECT_EQ(history.go(-1).value().camera.eye.x, 100);
    for (int i = 0; i < 500; ++i) history.visit(view_from(i));
    EXPECT_EQ(history.behind() + 1, ViewHistory::capacity);
}

TEST(ViewHistory, GoingBackRestoresTheLensOfAJumpButNotOneThatWasEdited) {
    ViewHistory history(view_from(0).camera);
    history.visit(view_from(1));
    history.follow(view_from(1, 70), 1);
    history.visit(view_from(2, 20));
    EXPECT_EQ(history.go(-1).value().camera, view_from(1, 70).camera);
    EXPECT_EQ(history.go(-1).value().camera, view_from(0, 70).camera);
}

TEST(Glide, SwingsAroundASharedPivotAndStaysLevelOnItsWayToAPlan) {
    const dvec3 up(0, 1, 0);
    const Camera front = view_from(0).camera;
    const Camera halfway = camera_between(front, looking_from(Side::right, front, up, 0), 0.5, up);
    EXPECT_LT(glm::distance(halfway.eye, 5.0 * glm::normalize(dvec3(1, 0, 1))), 1e-9);
    const Camera plan = with_other_projection(looking_from(Side::top, front, up, 90));
    for (const double fraction : {0.0, 0.3, 0.9, 1.0}) {
        const Camera camera = camera_between(front, plan, fraction, up);
        EXPECT_NEAR(axes_of(camera).right.y, 0, 1e-9);
        EXPECT_NEAR(glm::length(camera.eye), 5, 1e-9);
    }
    EXPECT_GT(glm::dot(axes_of(camera_between(front, plan, 1, up)).up, axes_of(plan).up), 0.999);
}

}  // namespace
}  // namespace gnomon::test
