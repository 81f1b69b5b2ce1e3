// The program among drivers that are too old, cannot compile, or crash. The test layer plays them.
#include <nlohmann/json.hpp>

#include "tests/app/user.h"
#include "tests/layer/control.h"
#include "tests/present/virtual_display.h"
#include "tests/support/variable.h"

namespace gnomon::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Drivers : public User {
protected:
    Drivers() { folder.write("ball.toml", "[[sphere]]\n"); }

    json reply(const std::string& command) const { return json::parse(run(command + " --json").output); }

    const std::string window = "gnomon ball.toml --size 16x16 --samples 1 --frames 1";
    const std::string render = "gnomon render ball.toml --size 16x16 --samples 1 -o a.png";
    Layer layer;
    VirtualDisplay display{{640, 480}};
    Variable state{"XDG_STATE_HOME", folder / "state"};
    Variable devices{"POCL_DEVICES", "pthread pthread"};
    Variable software_gl{"LIBGL_ALWAYS_SOFTWARE", "1"};
};

TEST_F(Drivers, ADeviceThatIsTooOldIsListedWithTheReasonAndNeverPicked) {
    layer.set("GPU", "old");
    const json listed = reply("gnomon devices")["devices"];
    EXPECT_THAT(listed[0]["unusable"], HasSubstr("only OpenCL C 1.1, and Gnomon needs 1.2"));
    EXPECT_EQ(listed[0]["default"], false);
    EXPECT_EQ(listed[1]["unusable"], nullptr);
    EXPECT_EQ(listed[1]["default"], true);
    for (const std::string& command : {window, render, render + " --device all"})
        EXPECT_EQ(reply(command)["device"], listed[1]["name"]);
    EXPECT_THAT(type(render + " --device 0").messages, HasSubstr("Weak GPU cannot run Gnomon: its driver"));
    EXPECT_THAT(run("gnomon doctor").output, HasSubstr("Weak GPU cannot run Gnomon"));
    EXPECT_THAT(layer.log("refuse"), IsEmpty());

    EXPECT_THAT(run("POCL_DEVICES=pthread gnomon devices").output, HasSubstr("needs 1.2"));
    EXPECT_THAT(type("POCL_DEVICES=pthread " + render).messages, AllOf(HasSubstr("needs 1.2"), HasSubstr("install")));
}

TEST_F(Drivers, EveryCommandMovesOnFromADeviceThatCannotCompile) {
    layer.set("GPU", "broken");
    const std::string small = " ball.toml --size 16x16 --repeat 1";
    for (const std::string& command : {window, render, "gnomon bench" + small, "gnomon tune --no-store" + small}) {
        const Answer answer = run(command + " --json");
        EXPECT_NE(json::parse(answer.output)["device"], "Weak GPU") << command;
        EXPECT_THAT(answer.messages, AllOf(HasSubstr("does not compile on Weak GPU"), HasSubstr("taken instead")));
    }
    EXPECT_THAT(run("gnomon probe ball.toml --pixel 640,360").output, HasSubstr("Sphere"));
    // What the user asked for is not swapped for something else.
    EXPECT_EQ(type(render + " --device weak").status, 1);
    EXPECT_EQ(type(render + " --kernels .").status, 1);
}

TEST_F(Drivers, TheWindowTakesTheDeviceThatTheOtherCommandsTake) {
    layer.set("SHARING", "1");  // which says that the last device drives GL
    run("GNOMON_UI_STATE=state.json " + window);
    EXPECT_EQ(json::parse(run("cat state.json").output)["device"], 0);
    EXPECT_EQ(reply("gnomon devices")["devices"][0]["default"], true);
}

TEST_F(Drivers, TheCopyRouteMakesNoSharingCall) {
    layer.set("SHARING", "1");
    run(window + " --present copy");
    EXPECT_THAT(layer.log(), testing::ElementsAre("context"));
}

TEST_F(Drivers, AfterACrashTheNextStartTakesTheNextRouteAndSaysWhy) {
    layer.set("SHARING", "1");
    for (const char* call : {"clGetGLContextInfoKHR", "clCreateFromGLTexture", "clEnqueueReleaseGLObjects"}) {
        layer.set("CRASH", call);
        ASSERT_GT(type(window).status, 128) << call;
        const Answer next = run(window + " --json");
        EXPECT_EQ(json::parse(next.output)["present"], "copy");
        EXPECT_THAT(next.messages, AllOf(HasSubstr("crashed"), HasSubstr("--present sharing")));
        EXPECT_THAT(run("gnomon doctor").output, HasSubstr("crashed"));

        layer.set("CRASH", "");
        EXPECT_EQ(reply(window + " --present sharing")["present"], "sharing");
        EXPECT_THAT(run(window).messages, Not(HasSubstr("crashed")));
    }
}

}  // namespace
}  // namespace gnomon::test
