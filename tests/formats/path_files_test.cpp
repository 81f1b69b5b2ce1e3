// What files say that only path tracing shows.
#include "engine/formats/environment_file.h"
#include "engine/formats/picture_files.h"
#include "engine/formats/save.h"
#include "engine/support/files.h"
#include "tests/formats/gltf_file.h"

namespace gnomon::test {
namespace {

using namespace std::string_literals;

/// A red texel of 1 and a blue one of 8: a byte is a mantissa of 256ths, and the fourth an exponent above 128.
const std::string two_texels = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\0\0\x81\0\0\x80\x84"s;

using Environments = Loading;

TEST_F(Environments, HdrAndExrGiveTheirRadianceAndNothingThatIsNotFinite) {
    EXPECT_THAT(load_environment(folder.write("a.HDR", two_texels))->texels, ElementsAre(vec3(1, 0, 0), vec3(0, 0, 8)));
    write_exr(folder / "a.exr", {1, 2}, 3, std::vector<float>{1, 2, 3, -1, NAN, HUGE_VALF});
    EXPECT_THAT(load_environment(folder / "a.exr")->texels, ElementsAre(vec3(1, 2, 3), vec3(0)));
}

TEST_F(Environments, AFileThatIsCutShortOrHugeOrSomethingElseIsRefusedByName) {
    write_exr(folder / "a.exr", {8, 8}, 1, std::vector<float>(64, 1));
    const std::string exr = read_file(folder / "a.exr");
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
    const auto refusal_of = [&](const std::string& bytes) {
        return error_of([&] { load_environment(folder.write("sky.hdr", bytes)); });
    };
    EXPECT_THAT(refusal_of(two_texels.substr(0, two_texels.size() - 4)),
                AllOf(HasSubstr("sky.hdr"), HasSubstr("cut short")));
    EXPECT_THAT(refusal_of(header + "-Y 2 +X 8\n\2\2\0\x08\x88\1"s), HasSubstr("cut short"));
    EXPECT_THAT(refusal_of(exr.substr(0, exr.size() - 9)), HasSubstr("cut short"));
    EXPECT_THAT(refusal_of(header + "-Y 30000 +X 30000\n"), HasSubstr("the limit"));
    EXPECT_THAT(refusal_of("P6"), HasSubstr("neither"));
}

TEST_F(Environments, ASceneKeepsItsMapLensTransportAndMaterialsThroughASave) {
    folder.write("skies/noon.hdr", two_texels);
    folder.write("pane.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const std::string name = load_scene(folder / "pane.obj").materials.at(0).name;
    const Scene scene = load("a.toml", R"(
camera = { eye = [0, 0, 5], aperture = 0.25, focus = 3 }
environment = { file = "skies/noon.hdr", rotation = 30 }
render = { mode = "path", bounces = 3 }
model = [{ file = "pane.obj" }]
sphere = [{ transmission = 1, volume_color = [1, 0.5, 0.5] }, { alpha = 0.5, coat = 1 }, { transmission = 1, roughness = 1 }]
material = [{ transmission = 0.5, thin = true, name = ")" +
                                           name + R"(" }])");
    ASSERT_THAT(scene.warnings, IsEmpty());
    EXPECT_EQ(material_of(scene, 0).transmission, 0.5F);
    EXPECT_EQ(material_of(scene, 1).roughness, 0);
    EXPECT_EQ(material_of(scene, 2).alpha_mode, AlphaMode::blend);

    std::filesystem::create_directory(folder / "other");
    save_scene(folder / "other/b.toml", scene);
    const Scene again = load_scene(folder / "other/b.toml");
    EXPECT_EQ(again.materials, scene.materials);
    EXPECT_EQ(again.stated->camera.value().aperture, 0.25);
    EXPECT_EQ(again.stated->camera.value().focus, 3);
    EXPECT_EQ(settings_for(again, 1).transport, (Transport{Mode::path, 3}));
    EXPECT_EQ(again.stated->environment.value().rotation, 30);
    EXPECT_THAT(again.stated->environment.value().map->texels, ElementsAre(vec3(1, 0, 0), vec3(0, 0, 8)));
    EXPECT_THAT(refusal("c.toml", "environment = 'dusk.hdr'\n[[sphere]]"),
                AllOf(HasSubstr("line 1"), HasSubstr("dusk.hdr")));
}

TEST_F(Gltf, GlassIsThinUnlessItHasAVolumeAndACoatIsRead) {
    root["materials"] =
        R"([{"extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.75}, "KHR_materials_ior": {"ior": 1.25},
    "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.25}}},
  {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1},
    "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2, "attenuationColor": [1, 0.5, 0]}}}])";
    const std::vector<Material> materials = open().materials;
    EXPECT_EQ(vec4(materials[0].transmission, materials[0].ior, materials[0].coat, materials[0].coat_roughness),
              vec4(0.75, 1.25, 0.5, 0.25));
    EXPECT_TRUE(materials[0].thin);
    EXPECT_FALSE(materials[1].thin);
    EXPECT_EQ(vec4(materials[1].volume_color, materials[1].volume_distance), vec4(1, 0.5, 0, 2));
}

}  // namespace
}  // namespace gnomon::test
