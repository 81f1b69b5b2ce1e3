#include <gmock/gmock.h>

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

TEST_F(Files, TheDialogBrowsesTakesATypedNameAndRemembersAcrossRuns) {
    const std::filesystem::path model = write_box("models/box.obj");
    scratch().write("floor.obj", obj_text({floor_mesh(1)}));
    open({"--size", "560x600"});
    xdotool({"key", "ctrl+o"});
    click("Open/0/Entry");
    wait_until([](const json& state) { return !state["widgets"].contains("Open/1/Entry"); });
    click("Open/0/Entry");
    wait_for_triangles(12);

    xdotool({"key", "ctrl+o"});
    wait_for_widget("Open/Cancel");
    xdotool({"type", "../floor.obj"});
    xdotool({"key", "Return"});
    wait_for_triangles(2);
    quit();

    open({"--size", "560x600"});
    xdotool({"key", "ctrl+o"});
    click("Recent/2/File");
    EXPECT_EQ(wait_for_triangles(12)["file"], model.string());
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
