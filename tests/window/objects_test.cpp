#include <fmt/format.h>

#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

class Objects : public DrivenWindow {
protected:
    dvec3 wait_for_offset(const std::function<bool(const dvec3&)>& condition) {
        dvec3 offset(0);
        settle([&](const json& state) {
            if (!state.contains("selected")) return false;
            for (int axis = 0; axis < 3; ++axis) offset[axis] = state["selected"]["offset"][axis].get<double>();
            return condition(offset);
        });
        return offset;
    }
};

TEST_F(Objects, ASphereFollowsTheCursorAndItsShadowFollowsIt) {
    open();
    // The large sphere's front is 7 from the eye, and the picture's focal length is 300 times the root of 3.
    const double pixel = 7 / (300 * std::sqrt(3.0));
    xdotool({"keydown", "ctrl"});
    drag(1, {150, 300}, {130, 330});
    xdotool({"keyup", "ctrl"});
    dvec3 offset = wait_for_offset([&](const dvec3& now) { return now.y < -29.9 * pixel; });
    EXPECT_NEAR(offset.x, -20 * pixel, 1e-3);
    EXPECT_NEAR(offset.y, -30 * pixel, 1e-3);
    EXPECT_EQ(offset.z, 0);

    const glm::ivec2 handle = middle_of("Picture/Object/X");
    drag(1, handle, handle + glm::ivec2(40, 25));
    const double height = offset.y;
    offset = wait_for_offset([&](const dvec3& now) { return now.x > 0.3; });
    EXPECT_NEAR(offset.y, height, 1e-12);
    xdotool({"key", "Escape"});
    settle([](const json& state) { return !state.contains("selected"); });
    quit();
    EXPECT_LE(
        difference(screenshot(), rendered({"--move", fmt::format("Sphere 1={},{},{}", offset.x, offset.y, offset.z)})),
        1);
}

TEST_F(Objects, ADraggedBoxStaysOnTheSurfaceUnderItUnlessAnAxisIsDragged) {
    scratch().write("yard.obj",
                    obj_text({floor_mesh(9), box({-9, 0, 2}, {9, 0.3, 9}), box({-0.5, 0, -0.5}, {0.5, 1, 0.5})}));
    open_file(scratch().write(
        "yard.toml", "camera = { eye = [0, 7, 6], target = [0, 1, 0], fov = 60 }\n[[model]]\nfile = 'yard.obj'\n"));
    // The middle of the box's top is held. The view is 45 degrees down, from 6 above it.
    const auto reach = [](double pixels) {
        return 6 - 6 / std::tan(glm::radians(45.0) + std::atan(pixels / (300 * std::sqrt(3.0))));
    };
    xdotool({"keydown", "ctrl"});
    drag(1, {150, 300}, {150, 340});
    xdotool({"keyup", "ctrl"});
    dvec3 offset = wait_for_offset([](const dvec3& now) { return now.z > 0; });
    EXPECT_NEAR(offset.z, reach(40), 0.01);
    EXPECT_EQ(offset.y, 0);

    drag(1, middle_of("Picture/Object/Move"), middle_of("Picture/Object/Move") + glm::ivec2(0, 130));
    offset = wait_for_offset([](const dvec3& now) { return now.z > 2; });
    EXPECT_NEAR(offset.y, 0.3, 1e-5);

    drag(1, middle_of("Picture/Object/Y"), middle_of("Picture/Object/Y") - glm::ivec2(0, 40));
    EXPECT_EQ(wait_for_offset([](const dvec3& now) { return now.y > 0.6; }).z, offset.z);
    xdotool({"key", "ctrl+z", "ctrl+z", "ctrl+z"});
    wait_for_offset([](const dvec3& now) { return now == dvec3(0); });
}

TEST_F(Objects, TheOutlineFindsFramesAndHides) {
    open();
    click("Tabs/Objects");
    type_into("Outline/Find", "ERE 2");
    wait_until([](const json& state) { return !state["widgets"].contains("Outline/1/Object"); });
    click("Outline/0/Object");
    click("Selection/Frame");
    const json framed = settle([](const json& state) { return camera_in(state).target != dvec3(0); });
    EXPECT_LT(glm::distance(camera_in(framed).target, dvec3(0.9, 1.2, 1.1)), 1e-6);
    click("Outline/0/Hide");
    EXPECT_EQ(settle([](const json& state) { return state["selected"]["hidden"] == true; })["selected"]["name"],
              "Sphere 2");
}

TEST_F(Objects, TheHostsTreeReplacesTheDevicesAndThePictureStays) {
    open({"--builder", "device", "--size", "300x720"});
    const std::filesystem::path model = scratch().write("ball.obj", obj_text({ball(40, 0.2)}));
    drop({model});
    settle([](const json& state) { return state["opened"] == 2 && state["tree"] == "device"; });
    click("Tabs/Device");
    click("Tree/Builder/Auto");
    settle([](const json& state) { return state["tree"] == "host"; });
    quit();
    EXPECT_LE(difference(screenshot(), rendered({"--builder", "device", "--size", "300x720"}, model)), 1);
}

}  // namespace
}  // namespace gnomon::test
