// What people bring from other viewers.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "tests/formats/mesh_files.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

class Habits : public DrivenWindow {
protected:
    /// Thirty small spheres in a row, of which every third is a "lamp".
    void open_row(const Words& options = {"--size", "300x574"}) {
        std::string text = "camera = { eye = [0, 0, 40] }\n";
        for (int i = 0; i < 30; ++i)
            text += fmt::format("[[sphere]]\nname = '{} {}'\ncenter = [{}, 0, 0]\nradius = 0.4\n",
                                i % 3 == 0 ? "lamp" : "ball", i, i);
        open_file(scratch().write("row.toml", text), options);
        click("Tabs/Objects");
    }
    json when(const std::string& key, const json& value) {
        return settle([&](const json& state) { return state.value(key, json()) == value; });
    }
    void click_with(const std::string& key, const std::string& widget) {
        xdotool({"keydown", key});
        click(widget);
        xdotool({"keyup", key});
    }
};

TEST_F(Habits, AMenuRunsItsCommandsAndEscClosesIt) {
    open();
    pick_from_menu({"View", "Show", "normal"});
    when("view", "normal");
    pick_from_menu({"Edit", "Add light", "Point"});
    when("lights", 2);
    pick_from_menu({"Edit", "Undo"});
    when("lights", 1);
    pick_from_menu({"File"});
    wait_for_widget("Menu/File/Quit");
    xdotool({"key", "Escape"});
    settle([](const json& state) { return !state["widgets"].contains("Menu/File/Quit"); });
}

TEST_F(Habits, TheOutlineFillsItsPanelAndSelectsMany) {
    open_row();
    wait_for_widget("Outline/14/Object");
    click("Outline/2/Object");
    const json row = when("selection", 1)["widgets"]["Outline/2/Object"];
    click_with("shift", "Outline/6/Object");
    when("selection", 5);
    click_with("ctrl", "Outline/4/Object");
    EXPECT_EQ(when("selection", 4)["widgets"]["Outline/2/Object"], row);

    xdotool({"key", "f"});
    const Camera framed = camera_in(settle([](const json& state) { return camera_in(state).target.x > 0; }));
    EXPECT_NEAR(framed.target.x, 4, 1e-9);
    EXPECT_LT(framed.eye.z, 15);
    xdotool({"key", "h"});
    when("hidden", 4);
    xdotool({"key", "alt+h"});
    when("hidden", 0);
    xdotool({"key", "ctrl+z"});
    when("hidden", 4);

    type_into("Outline/Find", "lamp*");
    xdotool({"key", "ctrl+a"});
    EXPECT_EQ(when("selection", 10)["selected"]["name"], "lamp 0");
}

TEST_F(Habits, AGroupIsSelectedAndHiddenAsOne) {
    scratch().write("row.glb", instanced_glb(box(dvec3(-1), dvec3(1)), {{0, 0, 0}, {3, 0, 0}, {6, 0, 0}}));
    open_file(scratch().write("row.toml", "[[sphere]]\ncenter = [-3, 0, 0]\n[[model]]\nfile = 'row.glb'\n"));
    click("Tabs/Objects");
    click("Outline/1/Group");
    when("selection", 3);
    const glm::ivec2 handle = middle_of("Picture/Object/Y");
    drag(1, handle, handle - glm::ivec2(0, 30));
    settle([](const json& state) { return state["selected"]["offset"][1] > 0.1; });
    click("Outline/1/Hide");
    when("hidden", 3);
}

TEST_F(Habits, ANewLightLandsInViewNothingMovesAndDeleteRemovesIt) {
    open({"--eye", "0.9,1.2,2.4", "--target", "0.9,1.2,-50"});
    xdotool({"key", "Delete"});
    click("Tabs/Lights");
    const json button = wait_for_widget("Lights/Add/Spot");
    click("Lights/Add/Spot");
    const json state = when("lights", 2);
    EXPECT_EQ(state["widgets"]["Lights/Add/Spot"], button);
    EXPECT_TRUE(state["widgets"].contains("Picture/Light 1/Move"));
    // The small sphere's front is what the camera sees, far short of its target.
    const auto vector = [](const json& xyz) {
        return dvec3(xyz[0].get<double>(), xyz[1].get<double>(), xyz[2].get<double>());
    };
    const dvec3 toward = dvec3(0.9, 1.2, 1.4) - vector(state["light"]["position"]);
    EXPECT_LT(glm::length(toward), 1);
    EXPECT_LT(toward.z, 0);
    EXPECT_LT(glm::distance(glm::normalize(toward), vector(state["light"]["direction"])), 1e-3);
    xdotool({"key", "Delete"});
    EXPECT_EQ(when("lights", 1)["light"]["index"], 0);
}

TEST_F(Habits, OneClickSetsAModelUprightAndItsRepairsStayOffThePicture) {
    Mesh tower = box({0, 0, 0}, {1, 1, 4});
    tower.triangles.emplace_back(0, 0, 1);
    open_file(scratch().write("tower.obj", obj_text({tower})));
    const json opened = wait_until([](const json& state) { return state["widgets"].contains("Model/On reading/0"); });
    EXPECT_EQ(opened["notices"], json::array());
    click("Picture/Axes/Upright");
    EXPECT_EQ(camera_in(when("zenith", {0, 0, 1})).up, dvec3(0, 0, 1));
    hover("Picture/Axes/+X");
    xdotool({"click", "3"});
    when("zenith", {1, 0, 0});
}

TEST_F(Habits, NoOtherUpIsOfferedForAFileThatStatesItsOwn) {
    open_file(scratch().write("triangle.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
        "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})"));
    const json widgets = when("triangles", 1)["widgets"];
    EXPECT_TRUE(widgets.contains("Picture/Axes/+X"));
    EXPECT_FALSE(widgets.contains("Picture/Axes/Upright"));
}

TEST_F(Habits, TheExposureFollowsPathsIndoorsUntilItIsSet) {
    // A room whose only opening is a slit under its lid.
    const Mesh lid = quad({-2, 2.05, -2}, {0, 0, 4}, {4, 0, 0});
    std::vector<Mesh> room{floor_mesh(2), lid};
    for (const double side : {-2.0, 2.0}) {
        room.push_back(quad({side, 0, -2}, {0, 2, 0}, {0, 0, 4}));
        room.push_back(quad({-2, 0, side}, {0, 2, 0}, {4, 0, 0}));
    }
    scratch().write("room.obj", obj_text(room));
    open_file(scratch().write("room.toml",
                              "camera = { eye = [0, 1, 1.5], target = [0, 0.5, 0] }\n[[model]]\nfile = 'room.obj'\n"),
              {"--size", "100x600"});
    when("exposure", 0);
    xdotool({"key", "p"});
    EXPECT_EQ(settle([](const json& state) { return state["exposure"] > 1; })["unsaved"], false);
    click("Tabs/View");
    click("Picture/Automatic");
    const json set = when("unsaved", true)["exposure"];
    EXPECT_GT(set, 1);
    xdotool({"key", "p"});
    EXPECT_EQ(when("mode", "direct")["exposure"], set);
    xdotool({"key", "ctrl+z"});
    when("exposure", 0);
}

TEST_F(Habits, ThePictureIsSavedAtAnotherSizeAndReplacedOnlyAfterAQuestion) {
    open();
    const std::filesystem::path file = scratch().write("large.png", "mine");
    xdotool({"key", "F12"});
    type_into("Save picture/File", file.string());
    type_into("Save picture/Width", "450");
    click("Save picture/Save");
    click("Question/Keep it");
    EXPECT_EQ(read_file(file), "mine");
    click("Save picture/Save");
    click("Question/Replace");
    when("message", "Saved " + file.string());
    EXPECT_EQ(read_png(file).size, (Size{450, 900}));
    EXPECT_EQ(read_png(file).rgb, rendered({"--size", "450x900"}).rgb);

    xdotool({"key", "F12"});
    type_into("Save picture/File", (scratch() / "no folder/a.jpg").string());
    click("Save picture/Save");
    EXPECT_THAT(settle([](const json& state) { return !state["notices"].empty(); })["notices"].dump(),
                HasSubstr("a.jpg"));
}

TEST_F(Habits, ThePictureIsCopied) {
    if (!is_installed("xclip")) GTEST_SKIP() << "needs xclip";
    open();
    xdotool({"key", "ctrl+c"});
    when("message", "Copied the picture");
    Process paste({"xclip", "-selection", "clipboard", "-target", "image/png", "-out"});
    ASSERT_EQ(paste.status(), 0);
    EXPECT_EQ(read_png(scratch().write("pasted.png", paste.output())).rgb, rendered({}).rgb);
}

TEST_F(Habits, NamesInOtherScriptsAreToldApart) {
    // In a font that lacks them, these would be the same two marks.
    open_file(
        scratch().write("names.toml", "[[sphere]]\nname = '二二'\n[[sphere]]\nname = '龍龍'\ncenter = [3, 0, 0]\n"));
    click("Tabs/Objects");
    const std::array rows{wait_for_widget("Outline/0/Object"), wait_for_widget("Outline/1/Object")};
    quit();
    const Picture window = screenshot();
    std::array<int, 2> ink{};
    for (size_t row = 0; row < rows.size(); ++row) {
        const auto box = rows[row].get<std::array<int, 4>>();
        for (int y = box[1]; y < box[1] + box[3]; ++y) {
            for (int x = box[0]; x < box[0] + box[2]; ++x) ink[row] += window.at(x, y)[0] > 90 ? 1 : 0;
        }
    }
    EXPECT_GT(ink[0], 15);
    if (Process fonts({"fc-list", ":lang=zh"}); fonts.status() != 0 || fonts.output().empty())
        GTEST_SKIP() << "needs a Chinese font";
    EXPECT_GT(ink[1], 2 * ink[0]);
}

}  // namespace
}  // namespace gnomon::test
