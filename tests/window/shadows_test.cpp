#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// In pixels, for a picture 600 high with a field of view of 60 degrees.
const double pixels_per_slope = 300 * std::sqrt(3.0);

dvec3 vector_in(const json& array) {
    return {array[0].get<double>(), array[1].get<double>(), array[2].get<double>()};
}

class Shadows : public DrivenWindow {
protected:
    /// Where the line from the sun through the small sphere's centre meets the large one.
    json click_the_shadow() {
        const dvec3 center(0.9, 1.2, 1.1);
        const dvec3 sun = glm::normalize(dvec3(1, 1.2, 1.5));
        const double along = glm::dot(center, sun);
        const dvec3 point = center - (along - std::sqrt(along * along - glm::dot(center, center) + 1)) * sun;
        const double scale = pixels_per_slope / (8 - point.z);
        point_at(static_cast<int>(150 + scale * point.x), static_cast<int>(300 - scale * point.y));
        xdotool({"click", "1"});
        return wait_for_verdict("blocked");
    }
    json wait_for_verdict(const std::string& verdict) {
        return settle([&](const json& state) {
            return !state["probe"].is_null() && state["probe"]["lights"][0]["verdict"] == verdict;
        })["probe"];
    }
    void drag_widget(const std::string& name, glm::ivec2 by) {
        const glm::ivec2 from = middle_of(name);
        drag(1, from, from + by);
    }
};

TEST_F(Shadows, EachClickExplainsItsOwnLightAndASavedPictureKeepsItsRays) {
    // The lamp is faint, and matters only on the side that faces away from the sun.
    const Words lamp{"--add-light", "kind = 'point', intensity = 0.01, position = [-3, 0, 3]"};
    open(lamp);
    const auto chosen = [&](int light) {
        return settle([&](const json& state) { return state["light"]["index"] == light; });
    };
    point_at(92, 322);
    xdotool({"click", "1"});
    chosen(1);
    click_the_shadow();
    chosen(0);

    const auto saved = [&](const std::string& name, bool switches_rays) {
        xdotool({"key", "F12"});
        type_into("Save picture/File", (scratch() / name).string());
        if (switches_rays) click("Save picture/Rays and labels");
        click("Save picture/Save");
        settle([&](const json& state) { return state["message"].get<std::string>().ends_with(name); });
        return read_png(scratch() / name);
    };
    const Picture plain = saved("plain.png", true);
    const Picture marked = saved("marked.png", false);
    EXPECT_LE(difference(plain, rendered(lamp)), 1);
    // The red dot lies where the shadow ray enters the small sphere, and the blocker's label above and to the right.
    const dvec3 entry = dvec3(0.9, 1.2, 1.1) - 0.3 * glm::normalize(dvec3(1, 1.2, 1.5));
    const glm::uvec2 dot(dvec2(150, 300) + pixels_per_slope / (8 - entry.z) * dvec2(entry.x, -entry.y));
    EXPECT_THAT(marked.at(dot.x, dot.y), testing::ElementsAre(0xF0, 0x71, 0x67));
    EXPECT_THAT(marked.at(dot.x + 30, dot.y - 12), testing::Each(testing::Lt(60)));
    EXPECT_EQ(marked.at(20, 580), plain.at(20, 580));
}

TEST_F(Shadows, AmongManyLampsTheProbeListsThoseThatMatterAndFewHaveHandles) {
    Words options{"--no-lights"};
    // Each is nearer to the point than the one before, and the last lies behind the sphere.
    for (int i = 0; i < 60; ++i)
        options.insert(options.end(),
                       {"--add-light", fmt::format("kind = 'point', intensity = 0.1, position = [{}, 0, {}]", 0.01 * i,
                                                   i < 59 ? 5 - 0.05 * i : -2)});
    open(options);
    point_at(150, 300);
    xdotool({"click", "1"});
    const json lights = settle([](const json& state) { return !state["probe"].is_null(); })["probe"]["lights"];
    ASSERT_LE(lights.size(), 17);
    constexpr size_t nearest = 58;
    for (size_t i = 0; i < 8; ++i) EXPECT_EQ(lights[i]["index"], nearest - i);

    click("Verdict/1/Select");
    click("Tabs/Lights");
    wait_for_widget(fmt::format("Picture/Light {}/Move", nearest - 1));
    const json widgets = settle([&](const json& state) { return state["light"]["index"] == nearest - 1; })["widgets"];
    const auto is_handle = [](const auto& widget) { return widget.key().ends_with("/Move"); };
    const auto all = widgets.items();
    EXPECT_LE(std::count_if(all.begin(), all.end(), is_handle), 34);
}

TEST_F(Shadows, AClickOnAShadowFindsItsBlockerAndEditsCanBeUndone) {
    open();
    const json probe = click_the_shadow();
    EXPECT_EQ(probe["object"], "Sphere 1");
    EXPECT_EQ(probe["lights"][0]["blocker"], "Sphere 2");
    for (const char* edit : {"Blocker/Hide", "Blocker/No shadow"}) {
        click(edit);
        wait_for_verdict("lit");
        click("Edits/0/Restore");
        wait_for_verdict("blocked");
    }
    xdotool({"key", "Escape"});
    settle([](const json& state) { return state["probe"].is_null(); });
    quit();
    EXPECT_LE(difference(screenshot(), rendered({})), 1);
}

TEST_F(Shadows, ThePinKeepsItsPointWhileTheCameraOrbitsAndFollowsTheLight) {
    open();
    const json pinned = click_the_shadow();
    EXPECT_EQ(pinned["seen"], true);
    click("Tree/Boxes/Primary");
    drag(1, {10, 500}, {610, 500});
    const json behind = settle([](const json& state) { return camera_in(state).eye.z < -7; })["probe"];
    EXPECT_EQ(behind["lights"], pinned["lights"]);
    EXPECT_EQ(behind["seen"], false);
    EXPECT_EQ(behind["step"], 0);
    EXPECT_GT(behind["stretches"], pinned["stretches"]);

    click("Tabs/Lights");
    const auto slider = wait_for_widget("Sun/Elevation").get<std::array<int, 4>>();
    point_at(slider[0] + 2, slider[1] + 5);
    xdotool({"click", "1"});
    wait_for_verdict("faces-away");
}

TEST_F(Shadows, NumberKeysPickViewsAndTheSplitIsDragged) {
    open();
    xdotool({"key", "shift+3", "c"});
    const json state = settle([](const json& now) { return now["widgets"].contains("Legend/Right"); });
    EXPECT_EQ(state["view"], "normal");
    drag_widget("Picture/Split", {-30, 0});
    xdotool({"key", "l"});
    const json dragged = settle([](const json& now) { return !now["widgets"].contains("Legend/Left"); });
    EXPECT_DOUBLE_EQ(dragged["split"].get<double>(), 0.4);
    EXPECT_EQ(dragged["camera"], state["camera"]);
    quit();
    const Picture window = screenshot();
    EXPECT_EQ(window.at(110, 325), rendered({"--view", "normal"}).at(110, 325));
    EXPECT_EQ(window.at(135, 325), rendered({}).at(135, 325));
}

TEST_F(Shadows, ALampFollowsThePointerAtItsOwnDepthOrAlongAnAxis) {
    open();
    click("Tabs/Lights");
    click("Lights/Add/Rectangle");
    const auto moved_from = [&](const dvec3& last) {
        return vector_in(settle(
            [&](const json& state) { return vector_in(state["light"]["position"]) != last; })["light"]["position"]);
    };
    const dvec3 start = moved_from(dvec3(0));
    drag_widget("Picture/Light 1/Move", {40, -60});
    const dvec3 dragged = moved_from(start);
    const double pixel = (8 - start.z) / pixels_per_slope;
    EXPECT_LT(glm::distance(dragged, start + pixel * dvec3(40, 60, 0)), 1e-9);
    drag_widget("Picture/Light 1/X", {25, 30});
    EXPECT_LT(glm::distance(moved_from(dragged), dragged + pixel * dvec3(25, 0, 0)), 1e-9);
    EXPECT_EQ(camera_in(quit()).eye, dvec3(0, 0, 8));
}

TEST_F(Shadows, TheSunIsDraggedAcrossTheSky) {
    open();
    click("Tabs/Lights");
    drag(1, middle_of("Picture/Light 0/Move"), {100, 250});
    const dvec3 sun =
        vector_in(settle([](const json& state) { return state["light"]["direction"][0] < 0; })["light"]["direction"]);
    EXPECT_NEAR(sun.x, -sun.y, 0.02);
    EXPECT_LE(glm::length(dvec2(middle_of("Picture/Light 0/Move")) - dvec2(100, 250)), 2);
}

TEST_F(Shadows, ASavedSceneAndACopiedCommandGiveTheSamePicture) {
    open();
    click_the_shadow();
    click("Blocker/No shadow");
    wait_for_verdict("lit");
    xdotool({"key", "Escape"});
    click("Tabs/Lights");
    hover("Sky/Intensity");
    xdotool({"click", "--repeat", "5", "5"});
    click("Ground/Plane");
    pick_from_menu({"Edit", "Add light", "Spot"});
    click("Tabs/Scene");
    drag(1, {20, 500}, {70, 560});
    click("File/Copy as command");
    const std::string copied = settle([](const json& state) { return state["message"] != ""; })["message"];
    const std::filesystem::path saved = scratch() / "it's saved.toml";
    type_into("File/Path", saved.string());
    xdotool({"key", "ctrl+s"});
    settle([](const json& state) { return state["message"].dump().find("Saved") != std::string::npos; });
    quit();
    EXPECT_GT(difference(screenshot(), rendered({})), 50);
    EXPECT_LE(difference(screenshot(), rendered({}, saved)), 1);

    const std::string arguments = copied.substr(copied.find(" render "));
    Process shell({"sh", "-c", "cd \"$1\" && \"$0\"" + arguments, tested_program(), scratch().path().string()});
    ASSERT_EQ(shell.status(), 0) << shell.messages();
    EXPECT_LE(difference(screenshot(), read_png(scratch() / "picture.png")), 1);
}

TEST_F(Shadows, SavingAsksBeforeItReplacesAnotherFileAndReportsAFailure) {
    open({"--size", "300x700"});
    const std::filesystem::path other = scratch().write("other.toml", "precious");
    type_into("File/Path", other.string());
    click("File/Save scene");
    click("Question/Keep it");
    settle([](const json& state) { return !state["widgets"].contains("Question/Keep it"); });
    EXPECT_EQ(read_file(other), "precious");
    click("File/Save scene");
    click("Question/Replace");
    settle([](const json& state) { return state["message"] != ""; });
    EXPECT_THAT(read_file(other), HasSubstr("sphere"));

    type_into("File/Path", (scratch() / "nowhere/scene.toml").string());
    click("File/Save scene");
    EXPECT_THAT(settle([](const json& state) { return !state["notices"].empty(); })["notices"].dump(),
                HasSubstr("nowhere"));
}

TEST_F(Shadows, ATypedPlaceDateAndTimeGoByThatPlacesClock) {
    open({"--size", "300x1000", "--place", "51.5,0"});
    click("Tabs/Lights");
    const auto enter = [&](const std::string& row, const std::string& text, const std::string& moment) {
        xdotool({"keydown", "ctrl"});
        click("Sun/" + row);
        xdotool({"keyup", "ctrl"});
        settle([](const json&) { return true; });
        xdotool({"key", "ctrl+a", "type", "--", text});
        xdotool({"key", "Return"});
        settle([&](const json& state) { return state["light"]["moment"] == moment; });
    };
    enter("Time", "14:30", "2026-06-21 14:30 (Europe/London, UTC+01:00)");
    enter("Latitude", "40.71 N, 74.01 W", "2026-06-21 14:30 (America/New_York, UTC-04:00)");
    enter("Date", "21.12.2026", "2026-12-21 14:30 (America/New_York, UTC-05:00)");
    enter("Clock", "+05:30", "2026-12-21 14:30 (UTC+05:30)");
    enter("Time", "9.15", "2026-12-21 14:30 (UTC+05:30)");
    EXPECT_EQ(quit()["place"]["time"], "14:30");
}

}  // namespace
}  // namespace gnomon::test
