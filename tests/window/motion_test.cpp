#include <fmt/format.h>

#include "engine/support/files.h"
#include "tests/formats/mesh_files.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

class Moving : public DrivenWindow {
protected:
    json selected_when(const Condition& condition) {
        return settle(
            [&](const json& state) { return state.contains("selected") && condition(state["selected"]); })["selected"];
    }
};

TEST_F(Moving, TheTimelinePlaysScrubsAndIsSavedAndTheProbeFollows) {
    scratch().write("box.glb", moving_glb(box(dvec3(-1), dvec3(1))));
    const std::filesystem::path file =
        scratch().write("moving.toml", "camera = { eye = [0, 0, 8] }\n[[model]]\nfile = 'box.glb'\n");
    open_file(file, {"--size", "600x720"});
    xdotool({"key", "space"});
    wait_until([](const json& state) { return state.contains("playhead") && state["playhead"]["seconds"] > 0.2; });
    click("Timeline/Pause");
    settle([](const json& state) { return state["playhead"]["playing"] == false; });
    click("Timeline/Clip");
    click("Timeline/Clip/2");
    settle([](const json& state) { return state["playhead"]["clip"] == 1; });
    // Above the box, until that rises.
    point_at(300, 190);
    xdotool({"click", "1"});
    settle([](const json& state) { return !state["probe"].is_null() && state["probe"]["object"].is_null(); });
    click("Timeline/Time");
    const json state = settle([](const json& now) { return now["probe"]["object"] == "Mover"; });
    const double seconds = state["playhead"]["seconds"];
    EXPECT_NEAR(seconds, 0.5, 0.02);
    EXPECT_EQ(state["unsaved"], false);
    xdotool({"key", "Escape", "key", "ctrl+s"});
    ASSERT_TRUE(eventually([&] { return read_file(file).find("Rise") != std::string::npos; }));
    settle([](const json& now) { return now["probe"].is_null(); });
    quit();
    EXPECT_LE(difference(screenshot(), rendered({"--size", "600x680"}, file)), 1);
}

TEST_F(Moving, AnInstanceIsFoundInItsGroupTurnedScaledAndSaved) {
    std::vector<vec3> places;
    for (int i = 0; i < 60; ++i) places.emplace_back(3 * i, 0, 0);
    scratch().write("row.glb", instanced_glb(box(dvec3(-1), dvec3(1)), places));
    const std::filesystem::path file = scratch().write(
        "row.toml", "camera = { eye = [4, 3, 8] }\n[[sphere]]\ncenter = [-3, 0, 0]\n[[model]]\nfile = 'row.glb'\n");
    open_file(file, {"--size", "600x720"});
    click("Tabs/Objects");
    const auto has_group = [](const json& state) { return state["widgets"].contains("Outline/1/Group"); };
    EXPECT_FALSE(wait_until(has_group)["widgets"].contains("Outline/2/Object"));
    click("Outline/1/Open");
    click("Outline/2/Object");
    selected_when([](const json& object) { return object["name"] == "Copy 1"; });

    click("Selection/Properties");
    click("Object/Handles/Turn");
    glm::ivec2 handle = middle_of("Picture/Object/Turn Z");
    drag(1, handle, handle + glm::ivec2(-40, -20));
    const json turn = selected_when([](const json& object) { return object["rotate"][2] > 20; })["rotate"];
    EXPECT_EQ(turn[0], 0);
    EXPECT_EQ(turn[1], 0);
    click("Object/Handles/Scale");
    handle = middle_of("Picture/Object/Scale");
    drag(1, handle, handle - glm::ivec2(100, 0));
    selected_when([](const json& object) { return object["scale"] == json::parse("[0.5, 0.5, 0.5]"); });
    handle = middle_of("Picture/Object/Scale X");
    drag(1, handle, 2 * handle - glm::ivec2(300, 360));
    const json scale = selected_when([](const json& object) { return object["scale"][0] > 0.95; })["scale"];
    EXPECT_NEAR(scale[0], 1, 0.05);
    EXPECT_EQ(scale[1], 0.5);

    xdotool({"key", "Escape", "key", "ctrl+s"});
    settle([](const json& state) { return state["unsaved"] == false && !state.contains("selected"); });
    quit();
    EXPECT_LE(difference(screenshot(), rendered({"--size", "600x720"}, file)), 1);
    const Words options{"--size",
                        "600x720",
                        "--no-edits",
                        "--turn",
                        fmt::format("Copy 1=0,0,{}", turn[2].get<double>()),
                        "--scale",
                        fmt::format("Copy 1={},0.5,0.5", scale[0].get<double>())};
    EXPECT_LE(difference(screenshot(), rendered(options, file)), 1);
}

}  // namespace
}  // namespace gnomon::test
