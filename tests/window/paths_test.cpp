#include "engine/support/files.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using Paths = DrivenWindow;

TEST_F(Paths, OneKeyGivesThePictureOfRenderAndItsKernelsCanBeTuned) {
    open({"--samples", "3", "--no-denoise"});
    xdotool({"key", "p"});
    const json state = settle([](const json& now) { return now["mode"] == "path" && now["samples"] == 3; });
    EXPECT_TRUE(state["kernels"].contains("scatter_paths"));
    quit();
    EXPECT_EQ(difference(screenshot(), rendered({"--samples", "3", "--mode", "path"})), 0);
}

TEST_F(Paths, AClickShowsThePathAndWithShiftFocuses) {
    open({"--mode", "path"});
    point_at(150, 300);
    xdotool({"keydown", "shift", "click", "1", "keyup", "shift"});
    EXPECT_NEAR(settle([](const json& now) { return now["camera"]["focus"] > 0; })["camera"]["focus"].get<double>(), 7,
                0.01);
    xdotool({"sleep", "0.5", "click", "1"});
    EXPECT_GE(settle([](const json& now) { return !now["probe"].is_null(); })["probe"]["legs"], 2);
    quit();
}

TEST_F(Paths, AnEditedMaterialAndADroppedSkyAreSavedAndReopenToTheSamePicture) {
    const Words options{"--no-denoise", "--size", "200x900"};
    open(options);
    xdotool({"key", "p"});
    drop({scratch().write("sky.hdr",
                          "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\x20\x80\x20\x40\x80\x80")});
    settle([](const json& now) { return now["sky_is_map"] == true; });
    click("Tabs/Objects");
    click("Outline/0/Object");
    click("Selection/Properties");
    click("Material/Metallic");
    xdotool({"key", "ctrl+s"});
    settle([](const json& now) { return now["message"].get<std::string>().starts_with("Saved"); });
    xdotool({"key", "Escape"});
    settle([](const json& now) { return !now.contains("selected"); });
    quit();
    const std::string saved = read_file(scratch() / "two spheres.toml");
    EXPECT_NE(saved.find("metallic"), std::string::npos);
    EXPECT_EQ(difference(screenshot(), rendered(options, scratch().write("copy.toml", saved))), 0);
}

}  // namespace
}  // namespace gnomon::test
