#include <gmock/gmock.h>

#include <csignal>

#include "engine/support/files.h"
#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

class Files : public DrivenWindow {
protected:
    std::filesystem::path write_box(const std::string& name) {
        return scratch().write(name, obj_text({box({0, 0, 0}, {1, 2, 3})}));
    }
    /// The environment in which that script stands in for the desktop's dialog.
    Words with_dialog(const std::string& script) {
        std::filesystem::permissions(scratch().write("bin/zenity", script), std::filesystem::perms::owner_all);
        return {"-u", "KDE_FULL_SESSION", "PATH=" + (scratch() / "bin").string() + ":" + std::getenv("PATH")};
    }
    json wait_for_triangles(size_t count) {
        return settle([&](const json& state) { return state["triangles"] == count; });
    }
};

TEST_F(Files, ADroppedModelOpensFramedAndLit) {
    open();
    const std::filesystem::path model = write_box("crème 100%.OBJ");
    drop({scratch().write("notes.txt", "not a model"), model});
    EXPECT_EQ(wait_for_triangles(12)["file"], model.string());
    quit();
    EXPECT_LE(difference(screenshot(), rendered({}, model)), 1);
}

TEST_F(Files, ABrokenFileIsNamedAndTheOpenSceneStays) {
    open();
    drop({scratch().write("cut.obj", "v 0 0 0\nf 1 2 3\n")});
    const json state = settle([](const json& now) { return !now["notices"].empty(); });
    EXPECT_THAT(state["notices"][0].get<std::string>(), testing::AllOf(HasSubstr("cut.obj"), HasSubstr("line 2")));
    xdotool({"key", "Escape"});
    settle([](const json& now) { return now["notices"].empty(); });
    quit();
    EXPECT_LE(difference(screenshot(), rendered({})), 1);
}

TEST_F(Files, TheDesktopsDialogStartsInTheScenesFolderAndItsFileIsRememberedAcrossRuns) {
    const std::filesystem::path model = write_box("models/it's $(a) box.obj");
    const std::string script = R"(#!/bin/sh
for word; do case $word in --filename=*) printf '%s\n' "${word#*=}"models/*.obj ;; esac; done
)";
    open({}, with_dialog(script));
    xdotool({"key", "ctrl+o"});
    EXPECT_EQ(wait_for_triangles(12)["file"], model.string());
    quit();

    open();
    click("File/Recent");
    click("File/Recent/1");
    EXPECT_EQ(wait_for_triangles(12)["file"], model.string());
}

TEST_F(Files, TheWindowWorksOnBesideTheDialogAndTakesItAlongWhenItQuits) {
    open({}, with_dialog("#!/bin/sh\necho $$ >\"$0.pid\"\nexec /bin/sleep 600\n"));
    xdotool({"key", "ctrl+o"});
    const std::filesystem::path id = scratch() / "bin/zenity.pid";
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(id) && std::filesystem::file_size(id) > 0; }));
    xdotool({"key", "p"});
    settle([](const json& state) { return state["mode"] == "path"; });
    quit();
    EXPECT_NE(kill(std::stoi(read_file(id)), 0), 0);
}

TEST_F(Files, WithNoDialogAPathIsTyped) {
    scratch().write("floor.obj", obj_text({floor_mesh(1)}));
    if (is_installed("zenity") || is_installed("kdialog")) GTEST_SKIP() << "this desktop has a dialog";
    open({"--size", "560x600"});
    xdotool({"key", "ctrl+o"});
    settle([](const json& state) { return state["widgets"].contains("Open/Cancel"); });
    xdotool({"type", "models/../floor.obj"});
    xdotool({"key", "Return"});
    EXPECT_EQ(wait_for_triangles(2)["file"], (scratch() / "floor.obj").string());
}

TEST_F(Files, AChangeOnDiskIsReloadedUnderTheSameCamera) {
    open();
    drop({write_box("box.obj")});
    const json first = wait_for_triangles(12)["camera"];
    drag(1, {100, 300}, {160, 340});
    settle([&](const json& state) { return state["camera"] != first; });
    scratch().write("box.obj", "f 1 2 3\n");
    const json broken = settle([](const json& state) { return !state["notices"].empty(); });
    EXPECT_EQ(broken["triangles"], 12);
    scratch().write("box.obj", obj_text({floor_mesh(5, 3)}));
    EXPECT_EQ(wait_for_triangles(18)["camera"], broken["camera"]);
    EXPECT_NE(broken["camera"], first);
}

TEST_F(Files, OneControlSetsAZUpModelUpright) {
    open();
    const std::filesystem::path model = write_box("box.obj");
    drop({model});
    wait_for_triangles(12);
    click("Model/Up axis/Z");
    settle([](const json& state) { return camera_in(state).up == dvec3(0, 0, 1); });
    quit();
    EXPECT_LE(difference(screenshot(), rendered({"--up", "0,0,1"}, model)), 1);
}

}  // namespace
}  // namespace gnomon::test
