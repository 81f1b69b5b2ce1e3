#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

class Travel : public DrivenWindow {
protected:
    static dvec3 eye_in(const json& state) { return camera_in(state).eye; }
    json travelling(const std::string& way) {
        return settle([&](const json& state) { return state["travel"] == way; });
    }
    /// Runs with the key held until the eye is there, and for a moment more.
    dvec3 run_until(const std::string& key, const std::function<bool(const dvec3&)>& is_there) {
        xdotool({"keydown", "shift", "keydown", key});
        wait_until([&](const json& state) { return is_there(eye_in(state)); });
        xdotool({"sleep", "0.3", "keyup", key, "keyup", "shift"});
        return eye_in(travelling("walking"));
    }

    /// A closed hall along X, in centimetres. Past a door at 200, stairs rise from 300 to a landing 100 high.
    std::filesystem::path hall() const {
        std::vector<Mesh> parts{box({-310, -10, -110}, {610, 0, 110}),  box({-310, 350, -110}, {610, 360, 110}),
                                box({-310, 0, -110}, {610, 350, -100}), box({-310, 0, 100}, {610, 350, 110}),
                                box({-310, 0, -100}, {-300, 350, 100}), box({600, 0, -100}, {600.1, 350, 100})};
        for (int step = 0; step < 5; ++step)
            parts.push_back(box({300 + 25 * step, 20 * step, -100}, {600, 20 * step + 20, 100}));
        return scratch().write("hall.obj", obj_text(parts) +
                                               "o IfcDoor_Hall\nv 200 0 -100\nv 200 0 100\nv 200 350 100\n"
                                               "v 200 350 -100\nf -4 -3 -2 -1\n");
    }
};

TEST_F(Travel, AClosedModelOffersAWalkThroughItsDoorAndUpItsStairsToAWall) {
    open_file(hall(), {"--size", "300x200"});
    const dvec3 outside = eye_in(travelling("flying"));
    click("Walk/Walk inside");
    const json inside = travelling("walking");
    EXPECT_NEAR(eye_in(inside).y, 165, 0.01);
    EXPECT_LT(std::abs(eye_in(inside).z), 100);
    EXPECT_FALSE(inside["widgets"].contains("Walk/Walk inside"));

    const bool faces_stairs = camera_in(inside).target.x > eye_in(inside).x;
    const dvec3 end = run_until(faces_stairs ? "w" : "s", [](const dvec3& eye) { return eye.x > 570; });
    EXPECT_NEAR(end.x, 575, 1);
    EXPECT_NEAR(end.y, 265, 0.1);
    drag(1, {100, 100}, {160, 100});
    EXPECT_EQ(eye_in(settle([&](const json& state) { return state["pointer"][0] == 160; })), end);

    xdotool({"key", "Home"});
    EXPECT_EQ(eye_in(travelling("flying")), outside);
    xdotool({"key", "alt+Left"});
    const json back = travelling("walking");
    EXPECT_LT(glm::distance(eye_in(back), end), 0.01);
    EXPECT_EQ(back["unsaved"], false);
}

TEST_F(Travel, AClickOnAFloorStandsThereAndOneOnAWallDoesNot) {
    scratch().write("yard.obj", obj_text({floor_mesh(9), box({-9, 0, -4}, {9, 9, -3})}));
    open_file(scratch().write("yard.toml",
                              "camera = { eye = [1, 6, 8], target = [1, 0, 2], fov = 90 }\n"
                              "[[model]]\nfile = 'yard.obj'\n"),
              {"--size", "300x200"});
    xdotool({"key", "v"});
    EXPECT_FALSE(travelling("choosing-floor")["widgets"].contains("Walk/Walk inside"));
    point_at(150, 20);
    xdotool({"click", "1"});
    settle([](const json& state) { return state["message"] == "That is no floor to stand on"; });
    point_at(150, 100);
    xdotool({"click", "1"});
    const json standing = travelling("walking");
    EXPECT_LT(glm::distance(eye_in(standing), dvec3(1, 1.65, 2)), 0.15);
    EXPECT_TRUE(standing["probe"].is_null());
    xdotool({"key", "v", "e"});
    settle([](const json& state) { return state["travel"] == "flying" && eye_in(state).y > 1.66; });
}

TEST_F(Travel, ViewsGoBackAndForwardApartFromUndo) {
    open({"--size", "300x200"});
    const auto at = [&](const dvec3& eye) {
        return settle([&](const json& state) { return glm::distance(eye_in(state), eye) < 1e-9; });
    };
    const dvec3 start(0, 0, 8);
    xdotool({"key", "k"});
    drag(1, {100, 100}, {200, 100});
    const dvec3 orbited(-4, 0, 4 * std::sqrt(3.0));
    at(orbited);
    xdotool({"key", "alt+Left"});
    EXPECT_EQ(at(start)["cameras"].size(), 1);
    xdotool({"key", "ctrl+z", "click", "9"});
    EXPECT_EQ(at(orbited)["cameras"].size(), 0);
    xdotool({"click", "8"});
    EXPECT_EQ(at(start)["views"], (json{{"back", 0}, {"forward", 1}}));
}

}  // namespace
}  // namespace gnomon::test
