#include "engine/study/grid.h"

#include <gmock/gmock.h>

#include <numbers>

#include "engine/study/readings.h"
#include "engine/study/triangles.h"
#include "engine/study/upright.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

constexpr dvec3 up(0, 1, 0);

Sensors grid_on_first(const Scene& scene, double spacing) {
    return grid_over(scene, std::array{0U}, spacing, up, true);
}

TEST(Grids, AFaceGetsEqualCellsHoweverItIsCutIntoTriangles) {
    for (const uint32_t cuts : {1U, 3U, 40U}) {
        const Sensors sensors = grid_on_first(scene_of({floor_mesh(5, cuts)}), 1);
        ASSERT_EQ(sensors.all.size(), 100);
        for (const Sensor& sensor : sensors.all) {
            EXPECT_NEAR(sensor.area, 1, 1e-5);
            EXPECT_LT(glm::distance(glm::fract(sensor.position), dvec3(0.5, 0, 0.5)), 1e-5);
            EXPECT_EQ(dvec3(sensor.normal), up);
        }
    }
}

TEST(Grids, SensorsAndTilesHaveAllOfTheAreaAndItsCentroid) {
    for (const Mesh& mesh : {box({0, 0, 0}, {1, 2, 3}).placed(1, 0.7), ball(40, 0.1), soup(300, 0.5, 1)}) {
        Scene scene = scene_of({mesh});
        scene.objects[0].scale = {-1, 2, 1};
        double area = 0;
        dvec3 moment(0);
        ObjectTriangles(scene).for_each(0, [&](const Triangle& corners) {
            area += glm::length(area_vector(corners));
            moment += glm::length(area_vector(corners)) * (corners[0] + corners[1] + corners[2]) / 3.0;
        });
        const Sensors sensors = grid_on_first(scene, 0.25);
        double of_sensors = 0;
        double of_tiles = 0;
        for (const Sensor& sensor : sensors.all) {
            of_sensors += sensor.area;
            moment -= double{sensor.area} * sensor.position;
        }
        for (const auto& [corners, sensor] : sensors.tiles)
            of_tiles += glm::length(area_vector({corners[0], corners[1], corners[2]}));
        EXPECT_NEAR(of_sensors / area, 1, 1e-5);
        EXPECT_NEAR(of_tiles / area, 1, 1e-4);
        EXPECT_LT(glm::length(moment / area), 0.02);
        EXPECT_LT(static_cast<double>(sensors.all.size()), 6 * area / (0.25 * 0.25));
    }
}

TEST(Grids, LieOnASphere) {
    Scene scene = scene_of({});
    add_sphere(scene, {1, 2, 3}, 2);
    double area = 0;
    for (const Sensor& sensor : grid_on_first(scene, 0.5).all) {
        EXPECT_LT(glm::distance(sensor.position, dvec3(1, 2, 3) + 2.0 * dvec3(sensor.normal)), 1e-6);
        area += sensor.area;
    }
    EXPECT_NEAR(area, 16 * std::numbers::pi, 1e-4);
}

TEST(Grids, TheDefaultStaysBoundedOnRoughGround) {
    for (const double roughness : {0.1, 1.0, 10.0}) {
        Mesh ground = floor_mesh(75, 150);
        Dice dice(1);
        // Heights in steps put many scattered facets in one plane.
        for (dvec3& position : ground.positions) position.y = roughness * std::round(dice.between(0, 2));
        const size_t count = grid_over(scene_of({ground}), std::array{0U}, 0, up, false).all.size();
        EXPECT_TRUE(count > 1000 && count < 30'000) << count;
    }
}

TEST(Grids, TheDefaultFindsAShadowsEdgeOnASmallObjectOfALargeSite) {
    const Scene scene = scene_of({floor_mesh(500), quad({0, 1, 0}, {1.5, 0, 0}, {0, 1, 0})});
    const Sensors sensors = grid_over(scene, std::array{0U, 1U}, 0, up, false);
    for (int step = 1; step < 37; ++step) {
        double below = 0;
        for (const Sensor& sensor : sensors.all) {
            if (sensor.name == 1 && sensor.position.y < 1 + step / 37.0) below += sensor.area / 1.5;
        }
        EXPECT_NEAR(below, step / 37.0, 0.005);
    }
}

TEST(Grids, OneThatIsTooFineIsRefusedAtOnce) {
    EXPECT_THAT(error_of([] { grid_on_first(scene_of({floor_mesh(1000)}), 1e-3); }),
                HasSubstr("over 20 million sensors"));
}

TEST(Totals, AreWeightedByArea) {
    const Day day = std::chrono::year(2026) / 3 / 1;
    const StudyResult result{.study = {.from = day, .to = day + std::chrono::days(1), .without = {7}},
                             .sensors = {{{.area = 3}, {.area = 1}, {.area = 4, .name = 1}}, {"a", "b"}, 1},
                             .with = {{4}, {2}, {0}},
                             .without = {{4}, {6}, {1}}};
    const Totals totals = totals_of(result, 2);
    EXPECT_EQ(totals.by_name.at(0).with.hours, 3.5);
    EXPECT_EQ(totals.by_name.at(0).fraction_reaching, 0.75);
    EXPECT_EQ(totals.by_name.at(0).fraction_reaching_without, 1);
    EXPECT_EQ(totals.all.value({Quantity::hours, StudyMap::difference}), -1);
}

TEST(Days, ALastDayWithoutAYearIsTheNextThatThereIs) {
    Study study;
    parse_days("1 Nov", "28 Feb", {}, study);
    EXPECT_EQ(days_text(days_of(study, {})), "2026-11-01 to 2027-02-28");
    parse_days("2027-11-01", "29 Feb", {}, study);
    EXPECT_EQ(day_text(study.to.value()), "2028-02-29");
    EXPECT_THAT(error_of([&] { parse_days("2026-11-01", "2026-02-28", {}, study); }), HasSubstr("comes before"));
    EXPECT_THAT(error_of([&] { parse_days("1900-01-01", "2026-02-28", {}, study); }), HasSubstr("over 100 years"));
}

TEST(Upright, OnlyAGroundAcrossZInAFileThatDoesNotSayLiesOnItsSide) {
    const auto lies = [](const std::vector<Mesh>& meshes, const char* file) {
        Scene scene = scene_of(meshes);
        scene.models = {{.file = file}};
        return lies_on_its_side(scene);
    };
    const std::vector<Mesh> z_up{quad({-30, -30, 0}, {60, 0, 0}, {0, 60, 0}), box({0, 0, 0}, {10, 10, 70})};
    EXPECT_TRUE(lies(z_up, "site.obj"));
    EXPECT_FALSE(lies(z_up, "site.glb"));
    EXPECT_TRUE(lies({quad({0, 0, 0}, {30, 0, 0}, {0, 30, 0}), box({5, 0, 0}, {15, 10, 60})}, "tall.ply"));
    EXPECT_TRUE(lies({box({0, 0, 0}, {9, 9, 20}), box({0, 20, 0}, {9, 29, 9}), quad({0, 10, 0}, {9, 0, 0}, {0, 9, 0})},
                     "bare.obj"));
    EXPECT_FALSE(lies({floor_mesh(30), box({0, 0, 0}, {10, 70, 10})}, "site.obj"));
    EXPECT_FALSE(lies({box({0, 0, 0}, {80, 30, 10})}, "slab.stl"));
    EXPECT_FALSE(lies({quad({0, 0, 0}, {9, 0, 0}, {0, 3, 0}), quad({0, 3, 0}, {9, 0, 0}, {0, 0, 1})}, "awning.obj"));
}

}  // namespace
}  // namespace gnomon::test
