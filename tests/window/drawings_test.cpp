#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

class Drawings : public DrivenWindow {
protected:
    /// Waits until the camera looks that way.
    json looking(const dvec3& forward) {
        return settle(
            [&](const json& state) { return glm::distance(axes_of(camera_in(state)).forward, forward) < 1e-9; });
    }
    static double height_in(const json& state) { return state["camera"]["orthographic"].get<double>(); }
    void click_at(const dvec2& place) const {
        point_at(static_cast<int>(place.x), static_cast<int>(place.y));
        xdotool({"click", "1"});
    }
};

TEST_F(Drawings, TheNumberPadAndTheAxesLookAsInBlender) {
    open({"--north", "90"});
    xdotool({"key", "KP_7"});
    const json top = looking({0, -1, 0});
    EXPECT_NEAR(height_in(top), 16 * std::tan(glm::radians(30.0)), 1e-9);
    EXPECT_NEAR(axes_of(camera_in(top)).up.x, 1, 1e-9);
    xdotool({"key", "KP_3"});
    looking({-1, 0, 0});
    xdotool({"key", "ctrl+KP_1"});
    looking({0, 0, 1});
    click("Picture/Axes/-X");
    looking({1, 0, 0});

    xdotool({"key", "KP_1", "KP_6"});
    const json turned = looking({-std::sin(glm::radians(15.0)), 0, -std::cos(glm::radians(15.0))});
    EXPECT_EQ(height_in(turned), 0);
    EXPECT_NEAR(glm::length(camera_in(turned).eye), 8, 1e-9);
    xdotool({"key", "KP_5", "KP_4", "KP_Add"});
    EXPECT_NEAR(height_in(settle([&](const json& state) {
                    return height_in(state) > 0 && height_in(state) < height_in(top) - 0.1;
                })),
                0.85 * height_in(top), 1e-9);
}

TEST_F(Drawings, ASectionIsDraggedAndThePictureAndTheProbeFollow) {
    open({"--orthographic", "6"});
    xdotool({"key", "x"});
    const json first = settle([](const json& state) { return !state["section"].is_null(); })["section"];
    EXPECT_EQ(first["normal"], (json{0, 0, 1}));
    // A pixel is 0.01 across, and the plane that faces the eye goes half as fast as the pointer.
    const glm::ivec2 handle = middle_of("Picture/Section");
    drag(1, handle, handle + glm::ivec2(0, 100));
    const json moved = settle([&](const json& state) { return state["section"] != first; })["section"];
    EXPECT_NEAR(moved["point"][2].get<double>(), first["point"][2].get<double>() - 0.5, 1e-6);

    // Where the small sphere was.
    click_at({240, 180});
    EXPECT_TRUE(settle([](const json& state) { return !state["probe"].is_null(); })["probe"]["object"].is_null());
    xdotool({"key", "Escape", "l"});
    settle([](const json& state) { return state["probe"].is_null(); });
    quit();
    const std::string plane = fmt::format("0,0,{},0,0,1", moved["point"][2].get<double>());
    EXPECT_LE(difference(screenshot(), rendered({"--orthographic", "6", "--section", plane})), 1);
}

TEST_F(Drawings, TheTapeMeasuresBetweenCorners) {
    scratch().write("slab.obj", obj_text({box({-0.6, -0.8, -1}, {0.6, 0.8, 0})}));
    open_file(
        scratch().write("slab.toml", "camera = { eye = [0, 0, 8], orthographic = 6 }\n[[model]]\nfile = 'slab.obj'\n"));
    click("Tabs/Camera");
    xdotool({"key", "m"});
    click_at({92, 223});
    click_at({207, 377});
    const json state = settle([](const json& now) { return now["tape"].size() == 2; });
    EXPECT_NEAR(state["tape"][1][0].get<double>() - state["tape"][0][0].get<double>(), 1.2, 1e-6);
    EXPECT_NEAR(state["tape"][0][1].get<double>() - state["tape"][1][1].get<double>(), 1.6, 1e-6);
    EXPECT_TRUE(state["probe"].is_null());
    xdotool({"key", "Escape"});
    settle([](const json& now) { return now["tape"].is_null(); });
}

TEST_F(Drawings, ANamedCameraIsKeptSavedAndRendered) {
    const Words size{"--size", "200x900"};
    open(size);
    xdotool({"key", "KP_7", "x", "k", "Home"});
    type_into("Named cameras/Name", "Ground \"floor\"");
    settle([](const json& state) { return state["cameras"] == json{"Ground \"floor\""} && state["unsaved"] == true; });
    xdotool({"key", "ctrl+s"});
    settle([](const json& state) { return state["unsaved"] == false; });
    click("Named cameras/0/Go");
    click("Tabs/Scene");
    xdotool({"key", "l"});
    EXPECT_FALSE(looking({0, -1, 0})["section"].is_null());
    quit();
    const std::filesystem::path copy = scratch().write("copy.toml", read_file(scratch() / "two spheres.toml"));
    EXPECT_LE(difference(screenshot(), rendered({size[0], size[1], "--camera", "ground*"}, copy)), 1);
}

}  // namespace
}  // namespace gnomon::test
