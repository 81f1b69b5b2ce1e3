#include <gmock/gmock.h>

#include <numbers>

#include "engine/formats/epw/epw.h"
#include "engine/render/film/bands.h"
#include "engine/render/film/legend.h"
#include "engine/render/study/sun_path.h"
#include "engine/render/study/sun_study.h"
#include "engine/study/perez.h"
#include "tests/render/rig.h"
#include "tests/study/made_up_weather.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

using std::numbers::pi;

constexpr dvec3 up(0, 1, 0);
constexpr dvec3 east(1, 0, 0);
constexpr dvec3 south(0, 0, 1);
constexpr double five_minutes = 5.0 / 60;

/// The hours for which the cosine of the hour angle is over that.
double hours_over(double cosine) {
    return 24 / pi * std::acos(std::clamp(cosine, -1.0, 1.0));
}

/// The hours for which the sun is above a plane that lies as level ground does at that latitude.
double hours_above(double latitude, double declination) {
    return hours_over(-std::tan(glm::radians(latitude)) * std::tan(glm::radians(declination)));
}

Settings at(double latitude, int month = 12) {
    return {.camera = {{0, 1, 0}, {0, 0, 0}, {0, 0, -1}, 1e-3},
            .lighting = {.lights = {{.place = SunPlace{.latitude = latitude, .month = month, .day = 21}}}}};
}

Sensors points(const std::vector<std::pair<dvec3, dvec3>>& all) {
    Sensors sensors{.names = {""}};
    for (const auto& [position, normal] : all) add_point(position, normal, 0, sensors);
    return sensors;
}

/// From east to west without end, to the south of the origin or over it.
Mesh endless(const dvec3& corner, const dvec3& side) {
    return quad(corner - 300.0 * east, 600.0 * east, side);
}

TEST(SunStudy, HoursOnOpenGroundAndOnWallsAreThoseOfTheFormulasAnywhere) {
    Rig rig(scene_of({floor_mesh(9)}));
    for (const double latitude : {0.0, 35.0, 51.5, -34.0, 66.0, 80.0, -80.0}) {
        for (const int month : {6, 12}) {
            const double declination = month == 6 ? 23.44 : -23.44;
            const StudyResult result =
                run_study(rig.renderer.device(), at(latitude, month),
                          points({{dvec3(0), up}, {up, east}, {up, south}, {up, -south}, {up, -up}}));
            const double day = hours_above(latitude, declination);
            // The wall toward the equator lies as the ground does 90° nearer to the other pole.
            const double toward_equator =
                std::min(day, hours_above(latitude >= 0 ? latitude - 90 + 1e-9 : latitude + 90, declination));
            const double on_south = latitude >= 0 ? toward_equator : day - toward_equator;
            const std::array hours{day, day / 2, on_south, day - on_south, 0.0};
            const std::array sky{1.0, 0.5, 0.5, 0.5, 0.0};
            for (size_t i = 0; i < hours.size(); ++i) {
                EXPECT_NEAR(result.with[i].hours, hours.at(i), five_minutes) << latitude << ' ' << month << ' ' << i;
                EXPECT_NEAR(result.with[i].sky, sky.at(i), 2e-3);
            }
        }
    }
}

TEST(SunStudy, AnAwningTakesTheSunThatIsAboveItsPlane) {
    for (const double side : {1.0, -1.0}) {
        // It reaches out as far as it is above the sensor, so its edge lies in a plane that slopes by 45°.
        Rig rig(scene_of({endless(dvec3(0), 3.0 * up), endless(3.0 * up, 2 * side * south)}));
        for (const int month : {6, 12}) {
            const double declination = side * (month == 6 ? 23.44 : -23.44);
            const StudyResult result =
                run_study(rig.renderer.device(), at(50 * side, month), points({{up, side * south}}));
            // In summer the sun is always above that plane, and in winter always under it.
            EXPECT_NEAR(result.with[0].hours, declination > 0 ? 0 : hours_above(50, declination), five_minutes);
            EXPECT_NEAR(result.with[0].sky, std::sin(pi / 4) / 2, 5e-3);
        }
        // Nearer to the equator it crosses the plane, which lies as the ground does 45° nearer to the pole.
        const StudyResult result =
            run_study(rig.renderer.device(), at(15 * side, side > 0 ? 12 : 6), points({{up, side * south}}));
        EXPECT_NEAR(result.with[0].hours, hours_above(15, -23.44) - hours_above(60, -23.44), five_minutes);
    }
}

// Over an endless obstruction at the angle a, a wall sees the overcast sky (1 + 2 sin(elevation)) / 3 in a wedge.
TEST(SunStudy, TheVerticalSkyComponentIsThatOfTheOvercastSky) {
    for (const double degrees : {0.0, 25.0, 45.0, 70.0}) {
        const double a = glm::radians(degrees);
        Rig rig(scene_of({endless(south - up, (1 + std::tan(a)) * up)}));
        const StudyResult result =
            run_study(rig.renderer.device(), at(50), points({{dvec3(0), south}, {9.0 * up, up}}));
        const double wedge = pi / 2 * (1 - std::sin(a)) + 4.0 / 3 * std::cos(a) * std::cos(a);
        EXPECT_NEAR(result.with[0].vsc, wedge * 3 / (7 * pi), 0.005) << degrees;
        EXPECT_NEAR(result.with[1].vsc, 1, 0.005);
    }
}

TEST(SunStudy, HoursBehindGlassAreTimeWhileATenthGetsThrough) {
    for (const float through : {0.5F, 0.11F, 0.09F}) {
        Scene scene = scene_of({floor_mesh(1), quad({-4000, 1, -4000}, {8000, 0, 0}, {0, 0, 8000})});
        Material& glass = scene.materials.at(part_of(scene, primitive_count(scene) - 1).material);
        glass.alpha = 1 - through;
        glass.alpha_mode = AlphaMode::blend;
        Rig rig(scene);
        const StudyResult result = run_study(rig.renderer.device(), at(0), points({{dvec3(0), up}}));
        const bool is_sunny = through > 0.1F;
        EXPECT_NEAR(result.with[0].hours, is_sunny ? 12 : 0, five_minutes) << through;
        EXPECT_NEAR(result.value({Quantity::transmittance}, 0), is_sunny ? through : 0, 1e-3);
        EXPECT_NEAR(result.with[0].sky, through, 1e-3);
    }
}

TEST(SunStudy, AYearInHourlyStepsIsRightOnAMeanDayAndTheSameInItsMap) {
    Rig rig(scene_of({floor_mesh(9), quad({1.5, 0, -300}, {0, 0, 600}, {0, 300, 0})}));
    Settings settings = at(45);
    parse_days("1 Jan", "31 Dec", {}, settings.study);
    settings.study.step = 60;
    double daylight = 0;
    for (int day = 0; day < 365; ++day) {
        const double mean = 2 * pi * (day - 2) / 365.25;
        const double longitude = mean + 0.0334 * std::sin(mean) + glm::radians(283.0);
        daylight += hours_above(45, glm::degrees(std::asin(std::sin(glm::radians(23.44)) * std::sin(longitude))));
    }
    const StudyResult result =
        run_study(rig.renderer.device(), settings, points({{301.0 * up, up}, {dvec3(1.4, 0, 0), up}}));
    EXPECT_NEAR(result.with[0].hours / 365, daylight / 365, 0.01);
    EXPECT_NEAR(result.with[1].hours / 365, daylight / 730, 0.02);
    settings.view = View::sun_hours;
    EXPECT_NEAR(rig.render(settings, {1, 1})[0] / 365, daylight / 730, five_minutes);
}

/// A wall to the south that hides all under 45°, a pane over the origin, and a post to the north.
Scene yard() {
    Scene scene = scene_of({floor_mesh(9), endless(2.0 * south, 2.0 * up),
                            quad({-300, 4, -300}, {0, 0, 600}, {600, 0, 0}), box({-1, 0, -3}, {1, 3, -2})});
    scene.materials[2].alpha_mode = AlphaMode::blend;
    scene.materials[2].alpha = 0.5F;
    scene.objects[1].name = "wall";
    return scene;
}

TEST(SunStudy, WithoutIsTheStudyWithThoseObjectsHidden) {
    for (const std::vector<uint32_t>& without : {std::vector{1U}, {2U}, {1U, 2U, 3U}}) {
        Scene scene = yard();
        scene.objects[3].offset.x = without.size() > 1 ? 0.5 : 0;  // which makes it an instance
        Rig rig(scene);
        Settings settings = at(15);
        const Sensors sensors = study_grid(scene, settings, {0}, 3, false);
        const StudyResult plain = run_study(rig.renderer.device(), settings, sensors);
        settings.study.without = without;
        const StudyResult both = run_study(rig.renderer.device(), settings, sensors);
        for (const uint32_t object : without) scene.objects[object].hidden = true;
        rig.renderer.set_scene(scene);
        const StudyResult hidden = run_study(rig.renderer.device(), at(15), sensors);
        for (size_t i = 0; i < sensors.all.size(); ++i) {
            EXPECT_EQ(std::tie(both.with[i].hours, both.with[i].sky), std::tie(plain.with[i].hours, plain.with[i].sky));
            EXPECT_EQ(std::tie(both.without[i].hours, both.without[i].sky),
                      std::tie(hidden.with[i].hours, hidden.with[i].sky));
        }
    }
}

TEST(SunStudy, TheMapOfTheDifferenceHasTheColourOfItsBandFromAnySide) {
    const Scene scene = yard();
    Rig rig(scene);
    Settings settings = at(15);
    settings.view = View::sun_hours;
    settings.study.without = {1};
    const double lost = hours_above(15, -23.44) - hours_above(60, -23.44);
    EXPECT_NEAR(rig.render(settings, {1, 1})[0], -lost, five_minutes);

    const Legend legend = legend_for(settings.view, settings, scene, bounds_of(scene));
    const auto above = std::find_if(legend.ticks.begin(), legend.ticks.end(),
                                    [&](const std::string& tick) { return std::stod(tick) > -lost; });
    const vec3 expected = legend.ramp.at(static_cast<size_t>(above - legend.ticks.begin()) - 1);
    const auto distance_to = [&](const vec3& color) {
        const std::vector<uint8_t> rgba = render_still(rig.renderer, settings, {1, 1}, StillForm::for_eye).rgba;
        return glm::distance(vec3(rgba[0], rgba[1], rgba[2]), 255.0F * color);
    };
    EXPECT_LT(distance_to(expected), 1);
    settings.camera.eye.x = 9;
    EXPECT_LT(distance_to(expected), 1);
    settings.camera.eye.x = 0;
    settings.study.without = {3};
    EXPECT_LT(distance_to(plain_color), 1);
}

TEST(SunStudy, TheSunPathNamesWhatTakesEachHour) {
    Scene scene = yard();
    scene.objects[2].hidden = true;
    Rig rig(scene);
    const SunPath path = sun_path_at(rig.renderer.device(), at(15), dvec3(0), up);
    const double lit = hours_above(60, -23.44);
    EXPECT_NEAR(path.hours, lit, five_minutes);
    ASSERT_EQ(path.blockers.size(), 2);
    EXPECT_EQ(path.blockers[0].name, "wall");
    EXPECT_NEAR(path.blockers[0].hours, hours_above(15, -23.44) - lit, five_minutes);
    EXPECT_NEAR(path.blockers[0].sky, (1 - std::cos(pi / 4)) / 2, 5e-3);
    EXPECT_EQ(path.blockers[1].hours, 0);
    ASSERT_EQ(path.spells.size(), 3);
    EXPECT_EQ(sight_text(path, path.spells[0].sight), "behind wall");
    // At Greenwich on that day, the sun is highest two minutes before noon.
    EXPECT_NEAR(path.spells[1].spell.from, 11.967 - lit / 2, 0.03);
    const auto due_south =
        std::find_if(path.skyline.begin(), path.skyline.end(), [](const auto& each) { return each.azimuth == 181; });
    ASSERT_NE(due_south, path.skyline.end());
    EXPECT_EQ(due_south->high, 45);
}

/// Objects to the south of the origin that overlap in every way, as seen from there.
Scene crowded_yard() {
    const auto screen = [](double from, double to, double distance, double height) {
        return quad({from * distance, 0, distance}, {(to - from) * distance, 0, 0}, {0, height * distance, 0});
    };
    Scene scene = scene_of({floor_mesh(9), screen(-1.2, -0.4, 2, 1),  // a fence
                            screen(-0.8, 0, 5, 1),                    // a tower, partly behind it
                            screen(-0.2, 0.1, 5, 1),                  // a poster, partly in the tower's plane
                            screen(0.05, 0.8, 1, 1),  // two tinted panes, which stop the sun only together
                            screen(0.3, 1, 3, 1), screen(0.9, 1.5, 4, 1),  // a pane that is too dark alone
                            screen(-0.7, -0.5, 7, 0.5)});                  // a shed, wholly behind the tower
    for (const auto& [object, alpha] : {std::pair(4U, 0.7F), {5U, 0.75F}, {6U, 0.95F}}) {
        scene.materials[object].alpha_mode = AlphaMode::blend;
        scene.materials[object].alpha = alpha;
    }
    return scene;
}

TEST(SunStudy, WhatABlockerTakesIsWhatTheStudyWithoutItGivesBack) {
    for (const double offset : {0.0, 0.1}) {
        Scene scene = crowded_yard();
        scene.objects[1].offset.x = offset;  // which makes it an instance
        Rig rig(scene);
        Settings settings = at(50);
        const SunPath path = sun_path_at(rig.renderer.device(), settings, dvec3(0), up);
        ASSERT_EQ(path.blockers.size(), 7);
        for (const SunPath::Blocker& blocker : path.blockers) {
            settings.study.without = {blocker.object};
            const StudyResult result = run_study(rig.renderer.device(), settings, points({{dvec3(0), up}}));
            EXPECT_NEAR(path.hours, result.with[0].hours, 1e-3);
            EXPECT_NEAR(blocker.hours, result.without[0].hours - result.with[0].hours, 1e-3) << blocker.object;
            EXPECT_NEAR(blocker.sky, result.without[0].sky - result.with[0].sky, 3e-3) << blocker.object;
            EXPECT_EQ(blocker.hours == 0, blocker.object == 7);
        }
    }
}

TEST(SunStudy, HoursBehindTwoWallsAreSharedByBoth) {
    // The near wall hides all under 45°, and the far one all under 60°.
    Rig rig(scene_of({floor_mesh(9), endless(2.0 * south, 2.0 * up), endless(3.0 * south, std::sqrt(27.0) * up)}));
    const SunPath path = sun_path_at(rig.renderer.device(), at(5), dvec3(0), up);
    const double shared = hours_above(5, -23.44) - hours_above(50, -23.44);
    ASSERT_EQ(path.blockers.size(), 2);
    EXPECT_EQ(path.blockers[0].object, 2);
    EXPECT_NEAR(path.blockers[0].hours, hours_above(50, -23.44) - hours_above(65, -23.44), five_minutes);
    EXPECT_EQ(path.blockers[1].hours, 0);
    EXPECT_NEAR(path.shared_hours, shared, five_minutes);
    for (const SunPath::Blocker& blocker : path.blockers) EXPECT_EQ(blocker.shared_hours, path.shared_hours);
}

TEST(SunStudy, ASensorStaysUnderALowCoverInAVastSceneAndSeesAWallThatItLiesIn) {
    Rig rig(scene_of({floor_mesh(30'000), quad({-5, 0.08, -5}, {0, 0, 10}, {10, 0, 0}),
                      quad({20, 0, -300}, {0, 0, 600}, {0, 9, 0}), quad({5e6, 0, 0}, {9, 0, 0}, {0, 9, 0})}));
    const StudyResult result =
        run_study(rig.renderer.device(), at(0), points({{dvec3(0), up}, {20.0 * east, up}, {0.5 * up, east}}));
    EXPECT_LT(result.with[0].hours, 0.2);
    EXPECT_NEAR(result.with[1].sky, 0.5, 0.01);
    EXPECT_LT(result.with[2].sky, 0.4);
}

TEST(SunStudy, ProgressRisesAndCanStopIt) {
    const Scene scene = scene_of({floor_mesh(9)});
    Rig rig(scene);
    const Sensors sensors = study_grid(scene, at(0), {}, 2, false);
    std::vector<double> fractions;
    run_study(rig.renderer.device(), at(0), sensors, [&](double fraction) { fractions.push_back(fraction); });
    EXPECT_TRUE(fractions.size() > 2 && std::is_sorted(fractions.begin(), fractions.end()) && fractions.back() == 1);
    EXPECT_EQ(error_of([&] { run_study(rig.renderer.device(), at(0), sensors, [](double) { fail("stop"); }); }),
              "stop");
}

TEST(Irradiation, IsThatOfPerezsFormulaOnOpenSurfacesAndInTheMap) {
    const auto weather = std::make_shared<Weather>(parse_epw(MadeUpWeather{}.epw()));
    Settings settings = at(48);
    settings.lighting.lights[0].place->longitude = 11;
    settings.study = {.step = 60, .weather = weather};
    parse_days("1 Jan", "31 Dec", {}, settings.study);
    const std::vector<std::pair<dvec3, dvec3>> faces{
        {dvec3(0), up}, {up, east}, {up, south}, {up, -east}, {up, -south}};
    Rig rig(scene_of({floor_mesh(9)}));
    const StudyResult result = run_study(rig.renderer.device(), settings, points(faces));
    for (size_t i = 0; i < faces.size(); ++i) {
        const dvec3& normal = faces[i].second;
        dvec2 sum(0);
        for (Day day = *settings.study.from; day <= *settings.study.to; day += std::chrono::days(1)) {
            SunPlace place = weather->place_on(day);
            for (const Irradiance& row : weather->hours_of(day)) {
                place.hour = static_cast<double>(&row - weather->hours_of(day).data()) + 0.5;
                const double cosine = std::max(glm::dot(sun_direction(place, up), normal), 0.0);
                const PerezSky sky = perez_sky(row, sun_position(place).elevation, day);
                sum += dvec2(row.beam * cosine,
                             sky.dome * (1 + normal.y) / 2 + sky.circumsolar * cosine + sky.horizon * (1 - normal.y)) /
                       1000.0;
            }
        }
        // Only the hours of sunrise and sunset differ, in which the study takes the middle of the part that is lit.
        EXPECT_NEAR(result.with[i].beam, sum.x, 0.01 * sum.x + 6) << i;
        EXPECT_NEAR(result.with[i].diffuse, sum.y, 0.01 * sum.y + 6) << i;
    }
    settings.view = View::irradiation;
    EXPECT_NEAR(rig.render(settings, {1, 1})[0] / result.value({Quantity::irradiation}, 0), 1, 0.01);
}

TEST(Irradiation, PerezsPartsAreThoseOfAWorkedCase) {
    // At a zenith angle of 60°, the clearness is 3.73 and the brightness 0.141, in the sixth bin.
    const PerezSky sky = perez_sky({400, 600, 100}, 30, std::chrono::year(2026) / 1 / 3);
    EXPECT_NEAR(sky.dome, 100 * (1 - (1.132 - 1.237 * 0.1413 - 0.412 * pi / 3)), 0.05);
    EXPECT_NEAR(sky.circumsolar, 2 * (100 - sky.dome), 1e-9);
    EXPECT_NEAR(sky.horizon, 100 * (0.288 - 0.823 * 0.1413 + 0.056 * pi / 3), 0.05);
}

}  // namespace
}  // namespace gnomon::test
