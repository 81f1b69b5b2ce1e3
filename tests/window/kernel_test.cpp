// Writing and debugging a kernel of one's own in the window.
#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// A kernel that fills the picture with red. `body` is its fourth line.
std::string red_kernel(std::string_view body = "") {
    return fmt::format(
        R"(kernel void fill(global float4* image, uint2 size, float red /* 1, from 0 to 1 */, int far /* 0, from 0 to 1 */) {{
    const uint x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    {}
    image[y * size.x + x] = (float4)(red, 0, 0, 1);
}}
)",
        body);
}

constexpr std::string_view endless_loop = "while (((volatile global float*)image)[y * size.x + x] != 7 + far) {}";

class OwnKernel : public DrivenWindow {
protected:
    fs::path save(const std::string& text) const {
        write_file(file, text);
        return file;
    }
    void open_with(const std::string& text) { open({"--kernel", save(text).string(), "--size", "300x660"}); }
    json runs(const std::string& name) {
        return settle(
            [&](const json& state) { return state["kernel"]["running"] == name && state["kernel_error"] == ""; });
    }
    json fails() {
        return wait_until([](const json& state) { return state["kernel_error"] != ""; });
    }
    json traced(const json& pixel, int sample = 0) {
        return wait_until([&](const json& state) {
            const json& trace = state["kernel"]["trace"];
            return !trace.is_null() && trace["global_id"] == pixel && trace["sample"] == sample;
        })["kernel"]["trace"];
    }
    fs::path script(const std::string& name, const std::string& line) const {
        const fs::path path = scratch().write("my bin/" + name, "#!/bin/sh\n" + line + "\n");
        fs::permissions(path, fs::perms::owner_all);
        return path;
    }
    std::string path_with_scripts() const {
        return "PATH=" + (scratch() / "my bin").string() + ":" + std::getenv("PATH");
    }

    const fs::path file = scratch() / "it's $(my) kernel.CL";
    const fs::path own_folder = scratch() / ".data/gnomon/kernels";
};

TEST_F(OwnKernel, ANewOneOpensInTheEditorAndReplacesNoFile) {
    fs::create_directories(own_folder);
    write_file(own_folder / "kernel.cl", "mine");
    const fs::path told = scratch() / "told";
    const fs::path editor =
        script("edit", fmt::format(R"(printf '%s|' "$@" > '{0}.part'; mv '{0}.part' '{0}')", told.string()));
    // The first needs a terminal, so the second is taken.
    open({}, {"VISUAL=nano", "EDITOR='" + editor.string() + "' --wait"});
    pick_from_menu({"File", "New kernel"});
    const json state = runs("draw");
    EXPECT_EQ(state["kernel"]["file"], (own_folder / "kernel-2.cl").string());
    EXPECT_EQ(state["view"], "kernel");
    EXPECT_EQ(state["tab"], "Kernel");
    ASSERT_TRUE(eventually([&] { return fs::exists(told); }));
    EXPECT_EQ(read_file(told), "--wait|" + (own_folder / "kernel-2.cl").string() + "|");
    EXPECT_EQ(read_file(own_folder / "kernel.cl"), "mine");
    quit();
}

TEST_F(OwnKernel, AnExampleKeepsItsEditsAndANoticeGivesItsPathIfNoEditorStarts) {
    script("xdg-open", "exit 3");
    script("gio", "exit 2");
    open({}, {"VISUAL=no-such-editor", "EDITOR=", path_with_scripts()});
    pick_from_menu({"File", "Example kernels", "Ripples"});
    runs("ripples");
    click("Kernel/Edit");
    const json state = wait_until([](const json& now) { return !now["notices"].empty(); });
    EXPECT_THAT(state["notices"][0].get<std::string>(), HasSubstr((own_folder / "ripples.cl").string()));

    click("Kernel/Close");
    EXPECT_EQ(settle([](const json& now) { return now["kernel"]["running"].is_null(); })["view"], "shaded");
    write_file(own_folder / "ripples.cl", red_kernel());
    pick_from_menu({"File", "Example kernels", "Ripples"});
    runs("fill");
    quit();
    EXPECT_EQ(read_file(own_folder / "ripples.cl"), red_kernel());
}

TEST_F(OwnKernel, ADroppedOneOpensWithItsModelStaysForTheNextAndCanBeUndone) {
    open();
    const fs::path model = scratch().write("box.obj", obj_text({box({0, 0, 0}, {1, 2, 3})}));
    drop({save(red_kernel()), model});
    EXPECT_EQ(runs("fill")["triangles"], 12);
    xdotool({"key", "ctrl+z"});
    EXPECT_EQ(settle([](const json& now) { return now["kernel"]["file"] == ""; })["view"], "shaded");
    xdotool({"key", "ctrl+shift+z"});
    EXPECT_EQ(runs("fill")["view"], "kernel");

    drop({scratch() / "two spheres.toml"});
    click("Question/Discard");
    settle([](const json& now) { return now["opened"] == 3; });
    EXPECT_EQ(runs("fill")["view"], "kernel");
    quit();
    EXPECT_THAT(screenshot().at(20, 300), ElementsAre(255, 0, 0));
}

TEST_F(OwnKernel, ASliderChangesThePictureAndIsSavedWithTheScene) {
    open({"--size", "300x660"});
    drop({save(red_kernel())});
    runs("fill");
    const auto has_red = [](double value) {
        return [=](const json& now) { return now["kernel"]["sliders"]["red"] == value; };
    };
    const glm::ivec2 middle = middle_of("Sliders/red/Value");
    drag(1, middle, {0, middle.y});
    settle(has_red(0));
    click("Sliders/red/Reset");
    settle(has_red(1));
    xdotool({"keydown", "ctrl"});
    click("Sliders/red/Value");
    xdotool({"keyup", "ctrl", "type", "0.25"});
    xdotool({"key", "Return"});
    settle(has_red(0.25));

    xdotool({"key", "F12"});
    type_into("Save picture/File", (scratch() / "saved.png").string());
    click("Save picture/Save");
    settle([](const json& now) { return now["message"].get<std::string>().starts_with("Saved"); });
    xdotool({"key", "ctrl+s"});
    settle([](const json& now) { return now["unsaved"] == false; });
    quit();
    // In sRGB, 0.25 is 137 of 255.
    fs::copy_file(scratch() / "two spheres.toml", scratch() / "saved.toml");
    for (const Picture& picture :
         {screenshot(), read_png(scratch() / "saved.png"), rendered({}, scratch() / "saved.toml")})
        EXPECT_NEAR(picture.at(20, 300)[0], 137, 1);
}

TEST_F(OwnKernel, AClickListsWhatTheWorkItemSawAndAWatchCoversThePicture) {
    open({"--work-group", "8x4", "--size", "300x660", "--kernel",
          save(R"(
kernel void seen(global float4* image, uint2 size, uint sample) {
    const uint x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    WATCH((int2)(x, y + sample));
    for (int i = 0; i < (x == 21 && y == 302 ? 5000 : 0); ++i) WATCH(i);
    image[y * size.x + x] = (float4)(x, 0.5f, 0, 1);
})")
              .string()});
    point_at(21, 302);
    xdotool({"click", "1"});
    const json trace = traced({21, 302});
    EXPECT_EQ(trace["group_id"], json({2, 75}));
    EXPECT_EQ(trace["local_id"], json({5, 2}));
    EXPECT_EQ(trace["written"], json({21, 0.5, 0, 1}));
    EXPECT_EQ(trace["calls"][0]["result"], "(21, 302)");
    EXPECT_EQ(trace["calls"].size() + trace["left_out"].get<size_t>(), 5001U);
    wait_for_widget("Calls/Left out");
    click("Work-item/Next");
    EXPECT_EQ(traced({21, 302}, 1)["calls"][0]["result"], "(21, 303)");
    click("Calls/1/List all");
    wait_for_widget("Calls/Call 1");
    click("Calls/By line");

    click("Calls/0/Show");
    click("Watch/Back to the picture");
    settle([](const json& now) { return now["view"] == "kernel"; });
    click("Calls/0/Show");
    click("Watch/y");
    settle([](const json& now) { return now["view"] == "watch" && now["kernel"]["element"] == 1; });
    quit();
    const Picture picture = screenshot();
    EXPECT_EQ(picture.at(60, 400), picture.at(250, 400));
    EXPECT_NE(picture.at(60, 400), picture.at(60, 200));
}

TEST_F(OwnKernel, ErrorsAndFaultyPixelsAreNoticedFromAnyTabUntilTheyAreMended) {
    open_with(red_kernel());
    click("Tabs/Tuning");
    save(red_kernel("nonsense;"));
    const json message = fails()["kernel"]["messages"][0];
    EXPECT_EQ(message["line"], 4);
    EXPECT_EQ(message["source"], "nonsense;");
    wait_for_widget("Notices/Kernel error");

    save(red_kernel("if (y == 9 && x >= 7 && x < 10) red = NAN;"));
    const json state = settle([](const json& now) { return now["kernel"]["pixels"]["NaN"] == 3; });
    EXPECT_FALSE(state["widgets"].contains("Notices/Kernel error"));
    click("Status/Kernel");
    click("Check/NaN");
    traced({7, 9});
    save(red_kernel());
    wait_until([](const json& now) { return !now["widgets"].contains("Status/Kernel"); });
    quit();
}

TEST_F(OwnKernel, TheWindowOutlivesACrashAndAnEndlessLoopAndRecovers) {
    open_with(red_kernel());
    for (const std::string_view fault : {std::string_view("image[(1L << 40) + x + far] = 1;"), endless_loop}) {
        save(red_kernel(fault));
        EXPECT_THAT(fails()["kernel_error"].get<std::string>(), HasSubstr("fill"));
        wait_for_widget("Error/Kernel error");
        save(red_kernel("red = 0;"));
        runs("fill");
    }
    EXPECT_EQ(runs("fill")["notices"], json::array());
    quit();
    EXPECT_THAT(screenshot().at(20, 300), ElementsAre(0, 0, 0));
}

TEST_F(OwnKernel, TheQuestionOnQuittingClosesAnOpenListAndTakesTheFirstClick) {
    open();
    drop({save(red_kernel())});
    click("Tabs/View");
    click("View/Show");
    wait_for_widget("View/Show/0");
    quit();
}

TEST_F(OwnKernel, QuittingEndsTheProcessDuringAnEndlessLoop) {
    open_with(red_kernel(fmt::format("if (far) {}", endless_loop)));
    const glm::ivec2 middle = middle_of("Sliders/far/Value");
    drag(1, middle, middle + glm::ivec2(100, 0));
    wait_until([](const json& now) { return now["kernel"]["sliders"]["far"] == 1; });
    // A zoom waits for the device, and quitting is queued behind it.
    point_at(150, 300);
    xdotool({"click", "4"});
    quit();
}

}  // namespace
}  // namespace gnomon::test
