// Which faces of a grid count, and how many sensors they get.
#include <gmock/gmock.h>

#include "engine/render/study/sun_study.h"
#include "tests/render/rig.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::Field;

constexpr dvec3 skyward(0, 1, 0);
constexpr dvec3 southward(0, 0, 1);

/// On the equator in December, open ground and a south wall both get 12 hours.
const Settings equator{.lighting = {.lights = {{.place = SunPlace{.latitude = 0, .month = 12, .day = 21}}}},
                       .study = {.step = 5}};

StudyResult studied(const Scene& scene, double spacing, std::vector<uint32_t> on = {}, std::optional<dvec3> facing = {},
                    const Settings& settings = equator) {
    Rig rig(scene);
    Sensors grid = study_grid(scene, settings, std::move(on), spacing, false);
    grid.facing = facing;
    return run_study(rig.renderer.device(), settings, grid);
}

StudyResult studied(const std::vector<Mesh>& meshes, double spacing) {
    return studied(scene_of(meshes), spacing);
}

void expect_total(const StudyResult& result, double area, double hours) {
    const Total all = totals_of(result, 2).all;
    EXPECT_NEAR(all.area / area, 1, 0.01);
    EXPECT_NEAR(all.with.hours, hours, 0.1);
}

Mesh inside_out(Mesh mesh, size_t first = 0, size_t count = SIZE_MAX) {
    for (uvec3& corners : std::span(mesh.triangles).subspan(first, std::min(count, mesh.triangles.size())))
        std::swap(corners.y, corners.z);
    return mesh;
}

Mesh joined(const std::vector<Mesh>& meshes) {
    Mesh all;
    for (const Mesh& mesh : meshes) {
        for (const uvec3& at : mesh.triangles)
            all.triangles.push_back(at + static_cast<uint32_t>(all.positions.size()));
        all.positions.insert(all.positions.end(), mesh.positions.begin(), mesh.positions.end());
    }
    return all;
}

/// Thick walls and a roof around a room of 4 by 3 by 4, with an opening of 2 by 1 in the south wall, at z = 0.
Mesh thick_house() {
    return joined({box({-0.3, 3, -4.6}, {4.3, 3.3, 0}), box({-0.3, 0, -4.6}, {4.3, 3, -4.3}),
                   box({-0.3, 0, -4.3}, {0, 3, 0}), box({4, 0, -4.3}, {4.3, 3, 0}), box({0, 0, -0.3}, {1, 3, 0}),
                   box({3, 0, -0.3}, {4, 3, 0}), box({1, 0, -0.3}, {3, 1, 0}), box({1, 2, -0.3}, {3, 3, 0})});
}

/// The second mesh is of glass.
Scene glazed(const std::vector<Mesh>& meshes) {
    Scene scene = scene_of(meshes);
    scene.materials[1].alpha_mode = AlphaMode::blend;
    scene.materials[1].alpha = 0.2F;
    return scene;
}

TEST(CountedFaces, FacesThatAreWoundTheWrongWayAreTurnedAndARoomIsNot) {
    for (const Mesh& lawn : {floor_mesh(3), floor_mesh(3).placed(1, 0.05), floor_mesh(3, 30).placed(1, 0.3)})
        EXPECT_NEAR(totals_of(studied({inside_out(lawn)}, 1), 2).all.with.hours,
                    totals_of(studied({lawn}, 1), 2).all.with.hours, 1e-3);
    const Mesh house = box({0, 0.5, 0}, {3, 3.5, 3});
    EXPECT_EQ(studied({floor_mesh(4), house}, 1).flipped_area, 0);
    // Its underside sees no sky from either side.
    EXPECT_EQ(studied({floor_mesh(4), inside_out(house)}, 1).flipped_area, 45);
    double turned = 0;
    for (size_t side = 0; side < 6; ++side)
        turned += studied({floor_mesh(4), inside_out(house, 2 * side, 2)}, 1).flipped_area;
    EXPECT_EQ(turned, 45);

    Mesh room = inside_out(house);
    std::erase_if(room.triangles, [&](const uvec3& at) {
        return room.positions[at.x].x + room.positions[at.y].x + room.positions[at.z].x == 9;
    });
    EXPECT_EQ(studied({room, quad({3, 0.5, 0}, {0, 0, 3}, {0, 2.5, 0})}, 1).flipped_area, 0);
}

TEST(CountedFaces, ASlabCountsByItsTopHoweverItIsWoundAndInAnyUnit) {
    const Mesh slab = box({0, 0, 0}, {5, 0.2, 4});
    const Mesh sheet = quad({0, 0, 0}, {0, 0, 4}, {5, 0, 0});
    for (const double unit : {1.0, 1000.0}) {
        for (const Mesh& mesh : {slab, inside_out(slab), joined({sheet, inside_out(sheet)})})
            expect_total(studied({mesh.placed(unit)}, unit / 2), 20 * unit * unit, 12);
    }
}

TEST(CountedFaces, AWindowCountsByItsOutsideHoweverItIsBuilt) {
    const Mesh pane = box({1, 1, -0.02}, {3, 2, 0});
    const Mesh sheet = quad({1, 1, 0}, {2, 0, 0}, {0, 1, 0});
    const Mesh double_glazing = joined({pane, box({1, 1, -0.06}, {3, 2, -0.04})});
    for (const Mesh& window : {pane, inside_out(pane), sheet, inside_out(sheet), double_glazing})
        expect_total(studied(glazed({thick_house(), window}), 0.25, {1}), 2, 12);

    const StudyResult on_wall = studied(glazed({box({0, 0, -4}, {4, 3, -0.02}), pane}), 0.25, {1});
    expect_total(on_wall, 2, 12);
    EXPECT_EQ(on_wall.flipped_area, 0);
}

TEST(CountedFaces, PanesOnSeveralWallsOfOneObjectEachCountOnce) {
    const Mesh panes = joined({box({1, 1, 0}, {3, 2, 0.03}), box({4, 1, -3}, {4.03, 2, -1})});
    expect_total(studied(glazed({box({0, 0, -4}, {4, 3, 0}), panes}), 0.25, {1}), 4, (12 + 6) / 2.0);
}

TEST(CountedFaces, AHouseCountsByItsOutsideAndTheGroundByWhatIsNotBuiltOn) {
    const Scene scene = scene_of({floor_mesh(8), box({0, 0, 0}, {4, 3, 4})});
    const Totals totals = totals_of(studied(scene, 1), 2);
    EXPECT_NEAR(totals.by_name.at(0).area, 256 - 16, 1e-3);
    EXPECT_NEAR(totals.by_name.at(1).area, 16 + 4 * 12, 1e-3);

    // The ground that a proposed building covers is part of what it takes.
    Settings comparing = equator;
    comparing.study.without = {1};
    expect_total(studied(scene, 1, {0}, {}, comparing), 256, totals.by_name[0].with.hours * 240 / 256);

    const StudyResult house = studied(glazed({thick_house(), box({1, 1, -0.02}, {3, 2, 0})}), 0.25, {0});
    for (const Sensor& sensor : house.sensors.all)
        EXPECT_GT(glm::dot(sensor.position - dvec3(2, 1.5, -2.3), dvec3(sensor.normal)), 1.7);
    EXPECT_NEAR(totals_of(house, 2).all.by_orientation.at(0).area, 4.6 * 4.6, 0.01);
}

TEST(CountedFaces, AWallUnderEavesCountsEvenWhereItSeesNoSky) {
    const Mesh roof = joined({box({-40, 3, -5}, {40, 3.2, 1}), box({-40, 2.5, 0.9}, {40, 3, 1})});
    const Scene scene = scene_of({box({0, 0, -4}, {4, 3, 0}), roof, floor_mesh(50)});
    EXPECT_NEAR(totals_of(studied(scene, 0.25, {0}, southward), 2).all.area, 12, 1e-3);
}

TEST(CountedFaces, AllOfARoomsFloorCountsBehindAWindowOrAnOpening) {
    Sensors points{.names = {""}};
    for (int x = 0; x < 16; ++x) {
        for (int z = 0; z < 16; ++z) add_point({(x + 0.5) / 4, 0, -0.3 - (z + 0.5) / 4}, skyward, 0, points);
    }
    for (const bool has_glass : {true, false}) {
        Scene scene =
            glazed({thick_house(), box({1, 1, -0.02}, {3, 2, 0}), box({-0.25, -0.2, -4.55}, {4.25, 0, -0.05})});
        scene.objects[1].hidden = !has_glass;
        Rig rig(scene);
        const double hours = totals_of(run_study(rig.renderer.device(), equator, points), 2).all.with.hours;
        EXPECT_GT(hours, 0.1);
        const Total floor = totals_of(studied(scene, 0.25, {2}), 2).all;
        EXPECT_NEAR(floor.area, 16, 0.3);
        EXPECT_NEAR(floor.with.hours / hours, 1, 0.02);
    }
}

TEST(CountedFaces, FacingPicksAnySideAndTotalsGoByTheScenesNorth) {
    const Scene wall = scene_of({box({0, 0, 0}, {6, 2, 0.25})});
    expect_total(studied(wall, 0.25), 12, 12);
    expect_total(studied(wall, 0.25, {}, dvec3(0.9, 0, -1)), 12, 0);
    expect_total(studied(wall, 0.25, {}, skyward), 1.5, 12);
    EXPECT_THAT(error_of([] { studied(scene_of({floor_mesh(2)}), 1, {}, southward); }),
                testing::HasSubstr("within 45°"));

    Settings rotated = equator;
    rotated.lighting.lights[0].place->north = 90;
    const std::vector<Total> parts =
        totals_of(studied(scene_of({box({0, 0, 0}, {3, 4, 5})}), 1, {}, {}, rotated), 2).all.by_orientation;
    const auto part = [](const char* name, double area, double hours) {
        return testing::AllOf(Field(&Total::name, name), Field(&Total::area, testing::DoubleNear(area, 1e-3)),
                              Field(&Total::with, Field(&Reading::hours, testing::DoubleNear(hours, 0.1))));
    };
    EXPECT_THAT(parts, ElementsAre(part("up", 15, 12), part("north", 20, 0), part("east", 12, 6), part("south", 20, 12),
                                   part("west", 12, 6)));
}

TEST(DefaultGrid, AWindowOnALargeSiteIsRightWithinAFewPercent) {
    // At h below an endless overhang of depth 1, a wall's sky view factor is h / (2 hypot(h, 1)).
    const auto sky_integral = [](double h) { return std::hypot(h, 1) / 2; };
    for (const double height : {0.4, 1.4}) {
        const Scene scene = scene_of({floor_mesh(200), quad({-150, 3, 0}, {0, 0, 1}, {300, 0, 0}),
                                      quad({0, 2.9 - height, 0}, {1.5, 0, 0}, {0, height, 0}),
                                      quad({-150, 0, -0.01}, {300, 0, 0}, {0, 3, 0})});
        const Total window = totals_of(studied(scene, 0), 2).by_name.at(2);
        EXPECT_NEAR(window.with.sky * height / (sky_integral(0.1 + height) - sky_integral(0.1)), 1, 0.02);
    }
}

TEST(DefaultGrid, AnObjectThatIsMostlyBuriedHasEnoughSensorsOnTheRest) {
    const Scene scene = scene_of({floor_mesh(200), box({3.9, 0, -20}, {4.4, 4, 0}), box({4, 2, -19}, {4.3, 2.3, 0.4})});
    const Total beam = totals_of(studied(scene, 0), 2).by_name.at(2);
    EXPECT_NEAR(beam.area / (0.3 * 0.3 + 3 * 0.3 * 0.4), 1, 0.1);
    EXPECT_GT(beam.sensors, 50);
}

TEST(Points, OneThatIsRoundedIntoAWallIsLiftedOntoIt) {
    Rig rig(scene_of({quad({0, 0, 0}, {3000, 0, 0}, {0, 3000, 0})}));
    Sensors points{.names = {""}};
    for (const double depth : {0.4, 20.0}) add_point({1500, 1500, -depth}, southward, 0, points);
    const StudyResult result = run_study(rig.renderer.device(), equator, points);
    EXPECT_NEAR(result.with[0].hours, 12, 0.1);
    EXPECT_LT(result.with[1].hours, 0.5);
    EXPECT_EQ(result.sensors.all[0].position.z, -0.4);
}

}  // namespace
}  // namespace gnomon::test
