#include <fmt/format.h>

#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

constexpr dvec3 first_eye(0, 0, 8);
/// In pixels: the picture is 600 high, and its field of view is 60 degrees.
const double focal_length = 300 * std::sqrt(3);

class Navigation : public DrivenWindow {
protected:
    /// Quits, which comes after all earlier input.
    Camera last_camera() { return camera_in(quit()); }
};

/// Where the middle of a pixel of the first picture meets the large sphere.
dvec3 on_sphere(int x, int y) {
    const dvec3 direction = glm::normalize(dvec3(x + 0.5 - 150, 300 - (y + 0.5), -focal_length));
    const double along = -glm::dot(first_eye, direction);
    return first_eye + (along - std::sqrt(along * along - 63)) * direction;
}

std::string option_text(const dvec3& point) {
    return fmt::format("{},{},{}", point.x, point.y, point.z);
}

TEST_F(Navigation, ADragOrbitsAndANewWorkGroupDrawsThatView) {
    open();
    drag(1, {50, 300}, {150, 350});
    click("Tabs/Tuning");
    type_into("Work-group/Width", "7");
    type_into("Work-group/Height", "3");
    settle([](const json& state) { return state["work_group"] == json{7, 3}; });
    const json result = quit();

    // At 0.3 degrees a pixel, the eye went 30 degrees to the left and 15 up.
    const Camera camera = camera_in(result);
    const double level = 8 * std::cos(glm::radians(15.0));
    const dvec3 eye(-level / 2, 8 * std::sin(glm::radians(15.0)), level * std::sqrt(3) / 2);
    EXPECT_LT(glm::distance(camera.eye, eye), 1e-9);
    EXPECT_EQ(camera.target, dvec3(0));
    EXPECT_EQ(result["work_group"], (json{7, 3}));
    EXPECT_LE(difference(screenshot(), rendered({"--eye", option_text(camera.eye)})), 1);
    EXPECT_GT(difference(screenshot(), rendered({})), 50);
}

TEST_F(Navigation, APanKeepsTheSurfaceUnderTheCursor) {
    open();
    drag(2, {130, 320}, {190, 290});
    const double depth = 8 - on_sphere(130, 320).z;
    const Camera camera = last_camera();
    EXPECT_LT(glm::distance(camera.target, dvec3(-60, -30, 0) * depth / focal_length), 1e-4);
    EXPECT_LT(glm::distance(camera.eye - camera.target, first_eye), 1e-9);
}

TEST_F(Navigation, TheWheelZoomsTowardTheSurfaceUnderTheCursor) {
    open();
    point_at(120, 330);
    xdotool({"click", "--repeat", "3", "4"});
    EXPECT_LT(glm::distance(last_camera().eye, glm::mix(on_sphere(120, 330), first_eye, std::pow(0.85, 3))), 1e-3);
}

TEST_F(Navigation, ADoubleClickSetsThePivot) {
    open();
    point_at(120, 330);
    xdotool({"click", "--repeat", "2", "--delay", "1", "1"});
    const Camera camera = last_camera();
    EXPECT_LT(glm::distance(camera.target, on_sphere(120, 330)), 1e-3);
    EXPECT_EQ(camera.eye, first_eye);
}

TEST_F(Navigation, NeitherAShakyClickNorThePanelsMoveTheCamera) {
    open();
    drag(1, {120, 330}, {122, 331});
    drag(1, {450, 590}, {100, 100});
    click("Tabs/Lights");
    type_into("Sun/Name", "wasd f %s ##");
    xdotool({"click", "4"});
    EXPECT_EQ(last_camera(), (Camera{first_eye, dvec3(0), {0, 1, 0}, 60}));
}

TEST_F(Navigation, TheRightButtonLooksAroundAndWFliesThatWay) {
    open();
    drag(3, {50, 300}, {275, 300});
    xdotool({"keydown", "w"});
    wait_until([](const json& state) { return camera_in(state).eye.x > 0.2; });
    xdotool({"keyup", "w"});
    // The picture's height is two fields of view, so 225 pixels are 45 degrees.
    const Camera camera = camera_in(settle([](const json&) { return true; }));
    EXPECT_NEAR(camera.eye.x, 8 - camera.eye.z, 1e-9);
    EXPECT_NEAR(camera.eye.y, 0, 1e-9);
    EXPECT_LT(glm::distance(camera.target - camera.eye, dvec3(1, 0, -1) * std::sqrt(32.0)), 1e-9);
}

TEST_F(Navigation, ERisesAlongAnUpThatIsNotY) {
    open({"--eye", "0,-8,3", "--up", "0,0,1"});
    xdotool({"key", "e"});
    const Camera camera = last_camera();
    EXPECT_GT(camera.eye.z, 3);
    EXPECT_EQ(dvec2(camera.eye), dvec2(0, -8));
}

TEST_F(Navigation, FFramesTheSceneAndHomeReturns) {
    open();
    xdotool({"key", "f"});
    const Camera camera = camera_in(settle([](const json& state) { return camera_in(state).eye != first_eye; }));
    // The picture is narrow, so the large sphere comes close to its left edge, and stays within it.
    const dvec3 to_sphere = -camera.eye;
    const double reach = std::atan2(std::abs(to_sphere.x), -to_sphere.z) + std::asin(1 / glm::length(to_sphere));
    EXPECT_NEAR(std::tan(reach) / (std::tan(glm::radians(30.0)) / 2), 0.85, 0.1);
    xdotool({"key", "Home"});
    EXPECT_EQ(last_camera().eye, first_eye);
}

}  // namespace
}  // namespace gnomon::test
