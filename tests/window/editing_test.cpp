#include <gmock/gmock.h>

#include <csignal>
#include <sstream>

#include "engine/support/files.h"
#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

class Editing : public DrivenWindow {
protected:
    /// In two moves.
    json move_the_sphere() {
        xdotool({"keydown", "ctrl"});
        point_at(150, 300);
        xdotool({"mousedown", "1"});
        for (const int y : {320, 360}) {
            point_at(150, y);
            wait_until([&](const json& state) { return state["pointer"] == json{150, y}; });
        }
        xdotool({"mouseup", "1", "keyup", "ctrl"});
        return settle([](const json& state) { return state["unsaved"] == true; });
    }

    void kill_the_program() {
        kill(program().id(), SIGKILL);
        program().status();
    }

    std::filesystem::path file() const { return scratch() / "two spheres.toml"; }
};

TEST_F(Editing, ADragIsOneStepToUndoAndRedoAndTheTitleMarksIt) {
    open();
    const json moved = move_the_sphere()["selected"];
    EXPECT_EQ(title(), "*two spheres.toml - Gnomon");
    click("Tabs/Lights");
    click("Lights/Add/Spot");
    settle([](const json& state) { return state["lights"] == 2; });
    xdotool({"key", "ctrl+z"});
    EXPECT_EQ(settle([](const json& state) { return state["lights"] == 1; })["selected"], moved);
    xdotool({"key", "ctrl+z"});
    settle([](const json& state) { return state["unsaved"] == false; });
    EXPECT_EQ(title(), "two spheres.toml - Gnomon");
    xdotool({"key", "ctrl+shift+z"});
    settle([&](const json& state) { return state["selected"] == moved; });
    xdotool({"key", "ctrl+z", "Escape"});
    click("Tabs/Scene");
    settle([](const json& state) { return !state.contains("selected"); });
    xdotool({"key", "ctrl+q"});
    outcome();
    EXPECT_LE(difference(screenshot(), rendered({})), 1);
}

TEST_F(Editing, QuittingAndDroppingAFileAskBeforeTheyLoseWork) {
    open();
    move_the_sphere();
    const std::filesystem::path model = scratch().write("floor.obj", obj_text({floor_mesh(1)}));
    xdotool({"key", "ctrl+q"});
    click("Question/Cancel");
    settle([](const json& state) { return !state["widgets"].contains("Question/Cancel"); });
    drop({model});
    click("Question/Cancel");
    EXPECT_EQ(settle([](const json& state) { return !state["widgets"].contains("Question/Cancel"); })["unsaved"], true);
    drop({model});
    click("Question/Save");
    settle([](const json& state) { return state["triangles"] == 2 && state["unsaved"] == false; });
    EXPECT_THAT(read_file(file()), HasSubstr("offset"));
}

TEST_F(Editing, SavingAsksIfTheFileHasChangedAndKeepsThatChange) {
    open({"--size", "300x700"});
    click("File/Auto-reload");
    move_the_sphere();
    write_file(file(), "# theirs\n" + read_file(file()));
    xdotool({"key", "ctrl+s"});
    wait_for_widget("Question/Save into it");
    EXPECT_THAT(read_file(file()), testing::Not(HasSubstr("offset")));
    click("Question/Save into it");
    settle([](const json& state) { return state["unsaved"] == false; });
    EXPECT_THAT(read_file(file()), testing::AllOf(HasSubstr("# theirs"), HasSubstr("offset")));
}

TEST_F(Editing, SavingLeavesOutOptionsAndAsksBeforeItReplacesATypedCamera) {
    open({"--place", "48,11"});
    const std::string typed = read_file(file());
    move_the_sphere();
    xdotool({"click", "4", "key", "ctrl+s"});
    click("Question/Keep its camera");
    settle([](const json& state) { return state["unsaved"] == false; });
    EXPECT_THAT(read_file(file()), testing::AllOf(HasSubstr("offset"), testing::Not(HasSubstr("latitude"))));
    std::istringstream lines(typed);
    for (std::string line; std::getline(lines, line);) EXPECT_THAT(read_file(file()), HasSubstr(line));

    xdotool({"key", "ctrl+shift+s"});
    click("Question/Save them");
    settle([&](const json&) { return read_file(file()).find("latitude = 48") != std::string::npos; });
}

TEST_F(Editing, EditsOutlastAKillAndAreOfferedOnce) {
    const auto asks = [](const json& state) { return state["widgets"].contains("Question/Restore"); };
    open();
    move_the_sphere();
    kill_the_program();
    open();
    click("Question/Later");
    EXPECT_EQ(settle(std::not_fn(asks))["unsaved"], false);
    quit();

    open();
    click("Question/Restore");
    settle([](const json& state) { return state["unsaved"] == true; });
    kill_the_program();
    open();
    click("Question/Restore");
    settle([](const json& state) { return state["unsaved"] == true; });
    xdotool({"key", "ctrl+s"});
    settle([](const json& state) { return state["unsaved"] == false; });
    EXPECT_THAT(read_file(file()), HasSubstr("offset"));
    kill_the_program();
    open();
    EXPECT_FALSE(asks(settle([](const json&) { return true; })));
}

}  // namespace
}  // namespace gnomon::test
