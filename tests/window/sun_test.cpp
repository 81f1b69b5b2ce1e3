#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "tests/study/made_up_weather.h"
#include "tests/support/shapes.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// A plan at 20 pixels to the metre, with the tower's roof at 100,380 and the garden north of it.
class SunTab : public DrivenWindow {
protected:
    void open_site(const std::string& edits = "") {
        scratch().write("site.obj",
                        "o Garden\nv -4 0 -4\nv -4 0 2\nv 4 0 2\nv 4 0 -4\nf 1 2 3 4\n"
                        "o Tower\nv -1 0 3\nv 1 0 3\nv 1 9 5\nv -1 9 5\nf 5 6 7 8\n");
        open_file(scratch().write("site.toml",
                                  "camera = { eye = [0, 20, 0], up = [0, 0, -1], orthographic = 30 }\n"
                                  "zenith = [0, 1, 0]\n[[model]]\nfile = 'site.obj'\n" +
                                      edits),
                  size);
        click("Tabs/Sun");
        xdotool({"key", "l"});
    }
    void open_model_on_its_side() {
        open_file(
            scratch().write("z.obj", obj_text({quad({-9, -9, 0}, {18, 0, 0}, {0, 18, 0}), box({0, 0, 0}, {2, 2, 5})})),
            size);
        click("Tabs/Sun");
        type_into("Study/Place", "0,0");
    }
    void select_the_tower() {
        point_at(100, 380);
        xdotool({"keydown", "ctrl", "click", "1", "keyup", "ctrl"});
        settle([](const json& state) { return state["selection"] == 1; });
    }
    void set_winter_without_the_tower() {
        type_into("Study/Place", "50 N, 8 E");
        type_into("Study/From", "21 Dec");
        select_the_tower();
        click("Map/Without/Take");
        settle([](const json& state) { return state["study"]["without"] == 1 && state["view"] == "sun-hours"; });
    }
    json when_there_is(const char* key) {
        return settle([&](const json& state) { return !state["study"][key].is_null(); })["study"];
    }

    const Words size{"--size", "200x600"};
};

TEST_F(SunTab, TheMapAndTheSunPathFollowAnObjectThatIsDragged) {
    open_site();
    set_winter_without_the_tower();
    point_at(100, 320);
    xdotool({"click", "1"});
    EXPECT_EQ(when_there_is("blocker")["blocker"], "Tower");
    const double before = when_there_is("hours")["hours"];
    EXPECT_LT(before, 5);

    xdotool({"key", "Escape"});
    settle([](const json& state) { return state["probe"].is_null(); });
    point_at(100, 380);
    xdotool({"keydown", "ctrl", "mousedown", "1"});
    const json held = settle([](const json& state) { return state["selection"] == 1; });
    point_at(100, 460);
    // The button is still down.
    const json moved = settle(
        [&](const json& state) { return state["selected"]["offset"][2] > 3.9 && state["frames"] > held["frames"]; });
    xdotool({"mouseup", "1", "keyup", "ctrl"});
    point_at(100, 320);
    xdotool({"click", "1"});
    EXPECT_GT(when_there_is("hours")["hours"].get<double>(), before + 1);

    xdotool({"key", "Escape"});
    settle([](const json& state) { return state["probe"].is_null(); });
    quit();
    const json& offset = moved["selected"]["offset"];
    const std::string move = "Tower=" + offset[0].dump() + ',' + offset[1].dump() + ',' + offset[2].dump();
    EXPECT_LE(difference(screenshot(), rendered({size[0], size[1], "--view", "sun-hours", "--place", "50,8", "--date",
                                                 "2026-12-21", "--without", "Tower", "--move", move},
                                                scratch() / "site.toml")),
              1);
}

TEST_F(SunTab, TotalsAndTheReportAreThoseOfItsCommand) {
    open_site();
    set_winter_without_the_tower();
    type_into("Totals/Grid", "1");
    click("Totals/Save");
    const json row = when_there_is("totals")["totals"].at(0);
    EXPECT_EQ(row[0], "Garden");
    EXPECT_NEAR(std::stod(row[2].get<std::string>()), 7.85, 0.02);
    const std::string page = read_file(scratch() / "sun-study.html");
    const size_t start = page.find("<pre>gnomon") + 11;
    Process shell({"sh", "-c", "cd \"$1\" && \"$0\"" + page.substr(start, page.find("</pre>") - start),
                   tested_program(), scratch().path().string()});
    ASSERT_EQ(shell.status(), 0) << shell.messages();
    EXPECT_THAT(shell.output(), HasSubstr(row[3].get<std::string>()));

    click("Study/Span/Year");
    settle([](const json& state) {
        return state["study"]["days"] == "2026-01-01 to 2026-12-31" && state["study"]["totals"].is_null();
    });
}

TEST_F(SunTab, ASavedSceneRepeatsTheStudy) {
    open_site();
    set_winter_without_the_tower();
    drop({scratch().write("town.epw", MadeUpWeather().epw())});
    settle([](const json& state) { return state["study"]["has_weather"] == true; });
    type_into("Totals/Grid", "1");
    click("Totals/Work out");
    const json row = when_there_is("totals")["totals"].at(0);
    xdotool({"key", "ctrl+s"});
    settle([&](const json&) { return read_file(scratch() / "site.toml").find("[study]") != std::string::npos; });
    xdotool({"key", "Escape"});
    settle([](const json& state) { return state["selection"] == 0; });
    quit();
    EXPECT_LE(difference(screenshot(), rendered(size, scratch() / "site.toml")), 1);
    Process sun({tested_program(), "sun", (scratch() / "site.toml").string()});
    ASSERT_EQ(sun.status(), 0) << sun.messages();
    for (const json& cell : row) EXPECT_THAT(sun.output(), HasSubstr(cell.get<std::string>()));
}

TEST_F(SunTab, DroppedWeatherPlacesTheSunAndIsShiftedToFit) {
    open_site();
    drop({scratch().write("late.epw", MadeUpWeather{.rows_zone = 0}.epw())});
    const json state = settle([](const json& now) { return now["study"]["weather_shift"] == 60; });
    EXPECT_EQ(state["view"], "irradiation");
    EXPECT_THAT(state["light"]["moment"].get<std::string>(), HasSubstr("Europe/Berlin"));
    type_into("Study/Its shift", "0");
    settle([](const json& now) { return now["study"]["weather_shift"] == 0; });
    type_into("Study/Its shift", "auto");
    settle([](const json& now) { return now["study"]["weather_shift"] == 60; });
}

TEST_F(SunTab, WhatBlocksNoLightIsNotLeftOut) {
    open_site("[[object]]\nname = 'Tower'\ncasts_shadow = false\n");
    type_into("Study/Place", "50 N, 8 E");
    select_the_tower();
    click("Map/Without/Take");
    const json state =
        settle([](const json& now) { return now["message"].dump().find("casts no shadow") != std::string::npos; });
    EXPECT_EQ(state["study"]["without"], 0);
}

TEST_F(SunTab, AMapAndASunPathOfAModelOnItsSideAreAskedAbout) {
    open_model_on_its_side();
    click("Map/Show/Sun");
    click("Question/Cancel");
    settle([](const json& state) { return state["view"] == "shaded"; });
    point_at(100, 300);
    xdotool({"click", "1"});
    click("Question/Y is up");
    click("Map/Show/Sky");
    EXPECT_FALSE(
        settle([](const json& state) { return state["view"] == "sky"; })["widgets"].contains("Question/Cancel"));
}

TEST_F(SunTab, AModelOnItsSideIsAskedAbout) {
    open_model_on_its_side();
    type_into("Totals/Grid", "3");
    click("Totals/Work out");
    click("Question/Z is up");
    EXPECT_GT(std::stod(when_there_is("totals")["totals"][0][2].get<std::string>()), 9);
}

}  // namespace
}  // namespace gnomon::test
