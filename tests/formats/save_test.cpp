#include "engine/formats/save.h"

#include <fmt/format.h>

#include <bit>
#include <locale>

#include "engine/formats/toml/lights.h"
#include "engine/support/files.h"
#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;

const std::string awkward = "a \"b\" \\n 'c' {} #1 ]] \xC3\xA9";

class Saving : public Loading {
protected:
    /// Far from the origin, so that it is recentred. The first object is dropped, and three others share a name.
    Scene parts() const {
        std::string text = "o twin\nv 0 0 0\nf 1 1 1\n";
        int x = 5'000'000;
        for (const std::string& name :
             {std::string("twin"), awkward, std::string("twin"), std::string("twin#1"), std::string("twin")}) {
            x += 7;
            text += fmt::format("o {0}\nv {1} 0 0\nv {1}.5 1 0\nv {1} 0 1\nf -1 -2 -3\n", name, x);
        }
        return load("my models/parts.obj", text);
    }

    static Scene stating(Scene scene, const FileSettings& stated) {
        scene.stated = std::make_shared<FileSettings>(stated);
        return scene;
    }

    Scene reopened(const Scene& scene) const {
        save_scene(folder / "saved.toml", scene);
        Scene again = load_scene(folder / "saved.toml");
        EXPECT_EQ(again.warnings, scene.warnings);
        return again;
    }
};

std::vector<Light> every_kind() {
    return {{.name = awkward, .direction = {0.1, 1 / 3.0, -0.0}, .color = {0.1F, 7.038531e-26F, 1}, .angle = 0.53},
            {.place = SunPlace{-33.9, 151.2, 2024, 2, 29, 14.5, 11, -12.5}},
            {.place = SunPlace{.hour = 9.123456789}},
            {.kind = LightKind::point, .position = {5e6 + 0.001, 1e-300, 1e17}},
            {.kind = LightKind::spot, .position = {1, 2, 3}, .intensity = 1e9, .inner_angle = 20, .outer_angle = 21},
            {.kind = LightKind::sphere, .radius = 0.25},
            {.kind = LightKind::rectangle, .direction = {0, -1, 0}, .size = {2, 0.3}}};
}

TEST_F(Saving, KeepsTheViewAndEveryKindOfLightToTheLastBit) {
    FileSettings stated;
    stated.camera = Camera{{5e6 + 0.1, 0.2, 0.3}, {5e6, 0, 1e-7}, {0, 1, 0}, 100 / 3.0};
    const Camera plan{.eye = {5e6, 9, 0}, .orthographic = 1 / 3.0, .section = {{5e6 + 0.1, 1.2, 0}, {0, 0.1, 1}}};
    stated.cameras = {{awkward, plan}, {awkward, *stated.camera}};
    stated.lights = every_kind();
    stated.environment = Environment{EnvironmentKind::sky, {0.1F, 0.2F, 0.3F}, 0.7F};
    stated.ground = Ground{0, {0.1F, 0.2F, 1}};
    stated.zenith = dvec3(0, 0, 1);
    stated.exposure = -1.1F;
    const FileSettings again = *reopened(stating(parts(), stated)).stated;
    EXPECT_EQ(std::tie(again.camera, again.environment, again.ground, again.zenith, again.exposure),
              std::tie(stated.camera, stated.environment, stated.ground, stated.zenith, stated.exposure));
    EXPECT_EQ(again.cameras, stated.cameras);
    EXPECT_EQ(again.lights, stated.lights);
    EXPECT_TRUE(std::signbit(again.lights.value().at(0).direction.z));
}

TEST_F(Saving, AnyNumberComesBackInAnyLocale) {
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale earlier = std::locale::global(std::locale(std::locale::classic(), new Commas));
    std::mt19937_64 random(1);
    FileSettings stated;
    stated.lights = every_kind();
    while (stated.lights->size() < 500) {
        const auto wide = std::bit_cast<double>(random());
        const auto narrow = std::bit_cast<float>(static_cast<uint32_t>(random() >> 33U));
        if (!(std::abs(wide) < 1e30 && narrow < 1e30F)) continue;
        stated.lights->push_back(
            {.kind = LightKind::point,
             .position = {wide, std::ldexp(static_cast<double>(random()), -static_cast<int>(random() % 70)), 0},
             .color = vec3(narrow)});
    }
    EXPECT_EQ(reopened(stating(parts(), stated)).stated->lights, stated.lights);
    std::locale::global(earlier);
}

TEST_F(Saving, EditsFindTheirObjectsAmongNamesakesAndLeaveTheOriginWhereItWas) {
    const Scene plain = parts();
    ASSERT_EQ(plain.objects.size(), 5);
    for (size_t index = 0; index < plain.objects.size(); ++index) {
        Scene scene = plain;
        scene.objects[index].hidden = true;
        scene.objects[(index + 1) % 5].casts_shadow = false;
        scene.objects[(index + 2) % 5].offset = {-5e6, 0.1, 0};
        const Scene again = reopened(scene);
        EXPECT_EQ(again.objects, scene.objects);
        EXPECT_EQ(again.geometry->origin, scene.geometry->origin);
    }
}

TEST_F(Saving, KeepsItsOwnSpheresAndDoesNotDoubleThoseOfAModel) {
    Scene scene = load("first.toml",
                       "[[sphere]]\nroughness = 0.3\nspecular = 0\n[[sphere]]\nspecular = 0.5\nemission = 2\n"
                       "[[model]]\nbuiltin = true\nrotate = [0, 10, 0]\nscale = 2");
    scene = stating(scene, {.lights = std::vector<Light>()});
    const Scene again = reopened(scene);
    EXPECT_EQ(std::tie(again.spheres, again.materials, again.models, again.stated->lights),
              std::tie(scene.spheres, scene.materials, scene.models, scene.stated->lights));
}

TEST_F(Saving, PathsAreRelativeToTheNewFileAlsoThroughALink) {
    const Scene scene = parts();
    fs::create_directories(folder / "deep/down");
    fs::create_directory_symlink(folder / "deep/down", folder / "link");
    save_scene(folder / "link/saved.toml", scene);
    EXPECT_THAT(read_file(folder / "link/saved.toml"), HasSubstr("file = \"../../my models/parts.obj\"\n"));
    EXPECT_EQ(load_scene(folder / "link/saved.toml").objects, scene.objects);
}

TEST_F(Saving, WhatCouldNotBeReopenedIsRefusedAndTheOldFileStays) {
    Scene scene = parts();
    const fs::path file = folder.write("saved.toml", "unknown = 1");
    const auto refusal = [&](const fs::path& to) { return error_of([&] { save_scene(to, scene); }); };
    EXPECT_THAT(refusal(scene.file), AllOf(HasSubstr("parts.obj"), HasSubstr("must end in .toml")));
    EXPECT_THAT(refusal(folder / "nowhere/saved.toml"), HasSubstr("nowhere"));
    scene = stating(scene, {.lights = {{Light{.intensity = NAN}}}});
    EXPECT_THAT(refusal(file), AllOf(HasSubstr("saved.toml"), HasSubstr("intensity")));
    scene = stating(scene, {.lights = {{Light{.direction = dvec3(0)}}}});
    EXPECT_THAT(refusal(file), HasSubstr("direction"));
    EXPECT_EQ(read_file(file), "unknown = 1");
    EXPECT_EQ(reopened(parts()).objects, scene.objects);
}

TEST_F(Saving, APathThatIsNotUtf8IsRefusedAndTheOldFileStays) {
    Scene scene = parts();
    const fs::path file = folder.write("saved.toml", "unknown = 1");
    scene.models[0].file = folder / "caf\xE9.obj";
    EXPECT_THAT(error_of([&] { save_scene(file, scene); }), HasSubstr("not UTF-8"));
    EXPECT_EQ(read_file(file), "unknown = 1");
}

TEST(LightText, IsReadBackAsTheSameLight) {
    for (const Light& light : every_kind()) EXPECT_EQ(parse_light(light_text(light), {0, 0, 1}, {}), light);
    EXPECT_EQ(parse_light("kind = 'point', position = [1, 2, 3]", {0, 0, 1}, [](const Light&) { return 9; }),
              (Light{LightKind::point, "", {1, 2, 3}, {0, 0, -1}, vec3(1), 9}));
}

}  // namespace
}  // namespace gnomon::test
