// Scene files of each released format. They must open whole in every later release.
#include "engine/formats/load.h"
#include "engine/formats/save.h"
#include "engine/settings/settings.h"
#include "engine/study/weather.h"
#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

Scene stored_scene(const char* name) {
    return load_scene(std::filesystem::path(GNOMON_STORED_SCENES) / name);
}

TEST(StoredScenes, Format1AsFirstReleasedOpensWhole) {
    const Scene scene = stored_scene("format-1-first.toml");
    EXPECT_THAT(scene.warnings, IsEmpty());
    const Settings settings = settings_for(scene, 1);
    EXPECT_EQ(settings.camera, (Camera{{1, -8, 3}, {0, 0, 1}, {0, 0, 1}, 50, 0.125, 7}));
    EXPECT_EQ(settings.look.exposure, -1.5F);
    EXPECT_EQ(settings.transport, (Transport{Mode::path, 3, 10, Sampling::lights}));
    const Light sun{.name = "Sun",
                    .color = {1, 0.75, 0.5},
                    .intensity = 4,
                    .angle = 0.5,
                    .place = SunPlace{48, 11, 2026, 3, 21, 14.5, 1, 20}};
    const Light spot{LightKind::spot, "", {1, 2, 3}, {0, 0, -1}, vec3(1), 50, 0, 10, 40, 0.25, {2, 3}};
    EXPECT_EQ(settings.lighting, (Lighting{{sun, spot},
                                           {EnvironmentKind::uniform, {0.25, 0.5, 1}, 2, nullptr, 30},
                                           Ground{-0.5, {0.25, 0.5, 0.75}},
                                           {0, 0, 1}}));
    EXPECT_THAT(scene.models, ElementsAre(ModelSource{"", {0, 9, 0}, {90, 0, 0}, dvec3(2), true}));
    EXPECT_EQ(scene.spheres.at(0), (Sphere{{0, 0, 1}, 0.5}));
    EXPECT_EQ(scene.objects.at(0), (Object{"Ball", scene.objects[0].bounds, {1, 2, 3}, true, false}));
    EXPECT_EQ(scene.materials.at(0), (Material{.name = "Ball",
                                               .color = {1, 0.5, 0.25},
                                               .alpha = 0.5,
                                               .alpha_mode = AlphaMode::mask,
                                               .metallic = 0.875,
                                               .roughness = 0.5,
                                               .specular = 0.75,
                                               .ior = 1.25,
                                               .emission = {0, 1, 2},
                                               .transmission = 0.125,
                                               .thin = true,
                                               .volume_color = {0.5, 0.5, 1},
                                               .volume_distance = 2,
                                               .coat = 0.375,
                                               .coat_roughness = 0.625}));
}

TEST(StoredScenes, Format1WithItsLaterKeysOpensWhole) {
    const Scene scene = stored_scene("format-1-more-keys.toml");
    // The built-in scene has no clip for `animation` to pick, but the table's keys are known.
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("line 7: the scene has no animation")));
    const Settings settings = settings_for(scene, 1);
    EXPECT_EQ(settings.camera, (Camera{{0, 9, 1}, {0, 0, 0}, {0, 1, 0}, 45, 0, 0, 0.5, 12, {{0, 2, 0}, {0, 1, 0}}}));
    EXPECT_THAT(settings.cameras, ElementsAre(NamedCamera{"Door", {{5, 2, 5}, {0, 1, 0}, {0, 1, 0}, 60}}));
    EXPECT_EQ(settings.lighting.environment, (Environment{.kind = EnvironmentKind::physical, .turbidity = 5}));
    EXPECT_EQ(settings.transport.environment_shadows, EnvironmentShadows::on);
    EXPECT_EQ(std::tie(settings.view, settings.look.tone_map, settings.samples, settings.floor, settings.unit,
                       settings.north),
              std::tuple(View::normal, ToneMap::filmic, 4U, true, Unit::centimetre, 30.0));
    const SunPlace madrid{40, -3, 2026, 6, 21, 9.125, 2, 0, Clock::named_zone, "Europe/Madrid"};
    EXPECT_THAT(settings.lighting.lights, ElementsAre(Light{.place = madrid, .shades_unlit = false}));
    EXPECT_THAT(scene.models.at(0).scatter, ElementsAre(ModelCopy(), ModelCopy{{30, 0, 0}, {0, 45, 0}, dvec3(2)}));
    EXPECT_EQ(std::tie(scene.objects.at(0).rotate, scene.objects[0].scale), std::tuple(dvec3(0, 10, 0), dvec3(2)));
}

// Format 1 has this IFC2x3 building with Y up, in feet, and with an object for each mapped item.
TEST(StoredScenes, Format1PlacesAndEditsABuildingAsItDid) {
    const Scene scene = stored_scene("format-1-building.toml");
    EXPECT_THAT(scene.warnings, IsEmpty());
    const Settings settings = settings_for(scene, 1);
    EXPECT_EQ(std::tuple(settings.lighting.zenith, settings.camera.up, north_of(settings)),
              std::tuple(dvec3(0, 1, 0), dvec3(0, 1, 0), 0));
    ASSERT_EQ(scene.objects.size(), 5U);
    const auto [middle, floor, left, right] =
        std::tie(scene.objects[1], scene.objects[2], scene.objects[3], scene.objects[4]);
    EXPECT_THAT(bounds_of(floor).min, near(-5, 0, -10, 1e-5));
    EXPECT_THAT(bounds_of(floor).max, near(25, 2, 10, 1e-5));
    EXPECT_THAT(bounds_of(left).center(), near(1, 8, 8, 1e-5));
    EXPECT_THAT(bounds_of(right).center(), near(1, 13, -8, 1e-5));
    EXPECT_EQ(std::tuple(middle.hidden, floor.casts_shadow, left.hidden), std::tuple(true, false, false));
    EXPECT_EQ(material_of(scene, 0).color, vec3(0, 0, 1));
    EXPECT_EQ(std::tie(material_of(scene, 12).color, material_of(scene, 12).roughness), std::tuple(vec3(0.6F), 0.25F));

    const Scratch folder;
    // Format 2 has no name for one of an element's mapped items.
    Scene whole = scene;
    whole.objects[4].offset = dvec3(0);
    save_scene(folder / "again.toml", whole, settings);
    const Scene again = load_scene(folder / "again.toml");
    EXPECT_THAT(again.stated->text, testing::StartsWith("format = 2"));
    EXPECT_THAT(again.warnings, IsEmpty());
    EXPECT_EQ(settings_for(again, 1).lighting, settings.lighting);
    EXPECT_THAT(bounds_of(again.objects.at(2)).max, near(25, 2, 10, 1e-5));
    EXPECT_EQ(material_of(again, 12).color, vec3(0.6F));
}

TEST(StoredScenes, Format2KeepsABuildingsAxesAndItsNorth) {
    const Scene scene = stored_scene("format-2.toml");
    EXPECT_THAT(scene.warnings, IsEmpty());
    const Settings settings = settings_for(scene, 1);
    EXPECT_EQ(std::tuple(settings.lighting.zenith, settings.camera.up, north_of(settings)),
              std::tuple(dvec3(0, 0, 1), dvec3(0, 0, 1), 45));
    EXPECT_THAT(bounds_of(scene).max, near(3.048, 1.524, 2.4384));
    EXPECT_TRUE(scene.objects.at(2).hidden);
    EXPECT_EQ(scene.objects[2].pivot, dvec3(0, 0, -1));
}

TEST(StoredScenes, Format2KeepsAStudy) {
    const Settings settings = settings_for(stored_scene("format-2.toml"), 1);
    const Study& study = settings.study;
    const Day new_year = parse_day("2026-01-01", {});
    ASSERT_NE(study.weather, nullptr);
    EXPECT_EQ(study, (Study{new_year, new_year, 5, study.weather, {2}, StudyMap::with}));
    EXPECT_EQ(std::tie(study.weather->station, study.weather->shift), std::tuple("Town", 10));
    EXPECT_EQ(settings.grid, (GridChoice{.on = {1}, .spacing = 0.5, .threshold = 3, .facing = {0, 0, 1}}));
}

TEST(StoredScenes, Format2KeepsAKernelAndLaunches) {
    const Scene scene = stored_scene("format-2-kernel.toml");
    EXPECT_THAT(scene.warnings, IsEmpty());
    const Settings settings = settings_for(scene, 1);
    const std::filesystem::path file = std::filesystem::canonical(GNOMON_STORED_SCENES) / "kernels" / "glow.cl";
    EXPECT_EQ(settings.kernel, (KernelSettings{file, {{"radius", 0.3}, {"rays", 12}}, true}));
    EXPECT_EQ(settings.view, View::kernel);
    const KernelChoice shadows{Size{6, 3}, Stack::local_memory, TraversalMethod::plain};
    const KernelChoice glow{.group = Size{16, 2}, .macros = {{"UNROLL", "4"}}};
    EXPECT_EQ(settings.launch,
              (LaunchSettings{{{"trace_shadows", shadows}, {"glow", glow}}, {.stack = Stack::private_memory}}));
}

}  // namespace
}  // namespace gnomon::test
