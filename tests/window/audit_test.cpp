#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

class AuditTab : public DrivenWindow {
protected:
    json findings(size_t count) {
        return settle([&](const json& state) {
            const json& audit = state["audit"];
            return audit["findings"].is_array() && audit["findings"].size() == count && audit["stale"] == false;
        })["audit"]["findings"];
    }
};

TEST_F(AuditTab, AClickGoesToTheFaultAndAnotherMendsItUntilUndone) {
    write_file(scratch() / "yard.obj", obj_text({floor_mesh(6), box({-0.2, 1.3, -0.2}, {0.2, 1.7, 0.2})}));
    write_file(scratch() / "yard.toml", R"(format = 1
camera = { eye = [0, 4, 8], target = [0, 0, 0] }
model = [{ file = "yard.obj" }]
light = [{ kind = "sun", direction = [1, 1, 0] }, { kind = "point", name = "Bulb", position = [0, 1.5, 0] }]
)");
    open();
    click("Tabs/Audit");
    findings(0);
    drop({scratch() / "yard.toml"});
    const json listed =
        settle([](const json& state) { return state["audit"]["findings"].dump().find("Bulb") != std::string::npos; });
    EXPECT_THAT(listed["audit"]["findings"], testing::SizeIs(1));

    click("Audit/0/Show");
    const auto lamp_is = [&](const std::string& verdict) {
        return settle([&](const json& state) {
            return state["light"]["index"] == 1 && !state["probe"].is_null() &&
                   state["probe"]["lights"][1]["verdict"] == verdict;
        });
    };
    const json there = lamp_is("blocked");
    EXPECT_TRUE(there["probe"]["seen"]);
    EXPECT_GE(there["probe"]["stretches"], 12);
    EXPECT_LT(glm::distance(camera_in(there).target, dvec3(0, 0.75, 0)), 0.5);

    click("Finding/No shadow");
    EXPECT_TRUE(lamp_is("lit")["audit"]["stale"]);
    xdotool({"key", "ctrl+z"});
    lamp_is("blocked");
    click("Finding/No shadow");
    lamp_is("lit");
    click("Audit/Audit again");
    findings(0);
}

TEST_F(AuditTab, CanBeStoppedAndTheWindowClosesWhileItRuns) {
    // A picture with no end keeps the device busy, so the audit cannot finish.
    open({"--samples", "1000000"}, {}, false);
    wait_for_widget("Tabs/Audit");
    xdotool({"key", "F12"});
    type_into("Save picture/File", (scratch() / "endless.png").string());
    click("Save picture/Save");
    const auto is_running = [&](bool wanted) {
        return wait_until([&](const json& state) { return state["audit"]["running"] == wanted; });
    };
    click("Tabs/Audit");
    is_running(true);
    click("Audit/Stop");
    EXPECT_TRUE(is_running(false)["audit"]["findings"].is_null());
    click("Audit/Audit again");
    is_running(true);
    quit();
}

}  // namespace
}  // namespace gnomon::test
