#include <nlohmann/json.hpp>

#include "tests/app/user.h"
#include "tests/present/virtual_display.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

using Doctor = User;
using Manual = User;

TEST_F(Doctor, TriesEachDeviceAndRouteAndNamesNoUser) {
    const VirtualDisplay display({640, 480});
    const std::string report = run("HOME=$PWD gnomon doctor").output;
    EXPECT_THAT(report,
                AllOf(ContainsRegex("ok +device 0 "), ContainsRegex("ok +OpenGL"), ContainsRegex("ok +device 0 copy"),
                      HasSubstr("device 0 sharing"), HasSubstr("~/config/gnomon")));
}

TEST_F(Doctor, NoDisplayIsANoteAndNoDriverAFailureWithTheWayOut) {
    EXPECT_THAT(run("env -u DISPLAY -u WAYLAND_DISPLAY gnomon doctor").output,
                ContainsRegex("note +OpenGL +there is no display"));
    const Answer answer = type("mkdir none; OCL_ICD_VENDORS=$PWD/none gnomon doctor --json");
    EXPECT_EQ(answer.status, 1);
    EXPECT_EQ(nlohmann::json::parse(answer.output)["ok"], false);
    EXPECT_THAT(answer.output, HasSubstr("pocl-opencl-icd"));
}

TEST_F(Doctor, ADriverThatIsInstalledAndGivesNoDeviceIsCalledThat) {
    folder.write("vendors/lost.icd", "libgnomon-no-such-driver.so\n");
    folder.write("vendors/idle.icd", "libm.so.6\n");
    for (const std::string command : {"doctor", "devices", "render -o a.png"}) {
        const Answer answer = type("OCL_ICD_VENDORS=$PWD/vendors gnomon " + command);
        EXPECT_EQ(answer.status, 1);
        EXPECT_THAT(answer.output + answer.messages,
                    AllOf(HasSubstr("libgnomon-no-such-driver.so is installed, but fails to load: "),
                          HasSubstr("libm.so.6 is installed, but offers no device"),
                          testing::Not(HasSubstr("no OpenCL driver is installed"))));
    }
}

TEST_F(Doctor, AHomeThatCannotBeWrittenIsToldAndStopsNoPicture) {
    // Root may write anywhere but inside a file.
    const std::string homeless =
        "touch home; mkdir -p tmp; TMPDIR=$PWD/tmp env -u XDG_CACHE_HOME -u XDG_CONFIG_HOME -u "
        "XDG_STATE_HOME HOME=\"$PWD/home\" gnomon ";
    EXPECT_THAT(run(homeless + "doctor").output, ContainsRegex("note +tuning +nothing can be kept"));
    run(homeless + "render -o picture.png --size 8x8 --samples 1");
    EXPECT_EQ(pixels_in("picture.png").size(), 8U * 8 * 4);
    EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp"));
}

TEST_F(Manual, BashCompletesCommandsTheirOwnOptionsAndViews) {
    run("gnomon manual --format bash > completion");
    const auto completed = [&](const std::string& words) {
        return run("bash -c '. ./completion; COMP_WORDS=(" + words + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); " +
                   R"(_gnomon gnomon "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')")
            .output;
    };
    EXPECT_EQ(completed("gnomon ren"), "render\n");
    EXPECT_EQ(completed("gnomon render --sec"), "--seconds --section\n");
    EXPECT_EQ(completed("gnomon info --sec"), "\n");
    EXPECT_EQ(completed("gnomon render --view sun"), "sun-hours\n");
    EXPECT_EQ(completed("gnomon --stack l"), "local\n");
    EXPECT_EQ(completed("gnomon --stack = l"), "local\n");
    run("touch bust.ply");
    EXPECT_EQ(completed("gnomon b"), "bench bust.ply\n");
}

}  // namespace
}  // namespace gnomon::test
