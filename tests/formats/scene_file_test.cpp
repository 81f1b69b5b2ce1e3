#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

class SceneFile : public Loading {
protected:
    SceneFile() {
        folder.write("parts/a.mtl", "newmtl red\nmap_Kd red.png");
        write_row("parts/red.png", {255, 0, 0, 255});
        folder.write("parts/a.obj", "mtllib a.mtl\nusemtl red\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3");
    }
    Scene open(const std::string& text) const { return load("scene.toml", text); }
};

const std::string model = "[[model]]\nfile = 'parts/a.obj'\n";

TEST_F(SceneFile, ReadsTheFixedKeys) {
    const Scene scene = open(
        "\xEF\xBB\xBF"
        "format = 1\ncamera = { eye = [0, 2, 6], target = [0, 0.5, 0], fov = 60 }\n" +
        model +
        "translate = [0, 1, 0]\n[[sphere]]\ncenter = [2, 1, 0]\nradius = 3\ncolor = [0.75, 0.25, 0]\n"
        "[[light]]\nkind = \"sun\"\ndirection = [1, 2, 1]");
    EXPECT_EQ(scene.stated->camera, (Camera{{0, 2, 6}, {0, 0.5, 0}, {0, 1, 0}, 60}));
    EXPECT_EQ(corner_of(scene, 0, 2), dvec3(0, 4, 0));
    EXPECT_EQ(bounds_of(scene), (Bounds{{-1, -2, -3}, {5, 4, 3}}));
    EXPECT_EQ(material_of(scene, 1), (Material{"Sphere 1", {0.75, 0.25, 0}}));
    EXPECT_THAT(scene.stated->lights.value(), ElementsAre(Light{.direction = {1, 2, 1}, .angle = 0}));
    EXPECT_THAT(scene.models, ElementsAre(ModelSource{folder / "parts/a.obj", {0, 1, 0}}));
    EXPECT_THAT(scene.sources, ElementsAre(folder / "scene.toml", folder / "parts/a.obj", folder / "parts/a.mtl",
                                           folder / "parts/red.png"));
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST_F(SceneFile, TheExampleOpensWithoutWarnings) {
    EXPECT_THAT(load_scene(GNOMON_ASSETS "/evening.toml").warnings, IsEmpty());
}

TEST_F(SceneFile, SaysNothingOfWhatItLeavesOut) {
    const Scene scene = open(model);
    EXPECT_FALSE(scene.stated->camera || scene.stated->lights || scene.stated->environment || scene.stated->zenith ||
                 scene.stated->exposure);
}

TEST_F(SceneFile, ReadsTheSurroundingsAndEveryKeyOfALight) {
    const Scene scene =
        open("zenith = [0, 0, 1]\nexposure = -1\nenvironment = [1, 2, 3]\ncamera.eye = [1, 0, 0]\n" + model +
             "[light]\nkind = 'spot'\nname = 'key'\nposition = [1, 2, 3]\ncolor = 0.5\nintensity = 7\n"
             "inner_angle = 5\nouter_angle = 9");
    EXPECT_EQ(scene.stated->exposure, -1);
    EXPECT_EQ(scene.stated->camera.value().up, dvec3(0, 0, 1));
    EXPECT_EQ(scene.stated->environment, (Environment{EnvironmentKind::uniform, {1, 2, 3}}));
    EXPECT_THAT(scene.stated->lights.value(),
                ElementsAre(Light{LightKind::spot, "key", {1, 2, 3}, {0, 0, -1}, vec3(0.5), 7, 0, 5, 9}));
    EXPECT_EQ(open("environment.intensity = 2\n" + model).stated->environment, Environment{.intensity = 2});
}

TEST_F(SceneFile, ReadsASunByItsPlaceInEverySpellingOfDateAndTime) {
    for (const std::string moment : {"date = 2024-02-29, time = 14:30:00", "date = '2024-02-29', time = '14:30'",
                                     "date = 2024-02-29, time = 14.5"}) {
        const Scene scene =
            open(model + "[[light]]\nkind = 'sun'\nplace = { latitude = -33.9, longitude = 151.2, " + moment + " }");
        EXPECT_EQ(scene.stated->lights.value().at(0).place,
                  (SunPlace{-33.9, 151.2, 2024, 2, 29, 14.5, 11, 0, Clock::of_place, "Australia/Sydney"}));
    }
}

TEST_F(SceneFile, TheGroundLiesUnderTheSceneUnlessItHasAHeight) {
    EXPECT_NEAR(open("ground = true\n[[sphere]]\ncenter = [0, 7, 0]").stated->ground.value().height, 6, 1e-3);
    EXPECT_NEAR(
        open("zenith = [0, 0, 1]\nground.color = 1\n[[sphere]]\ncenter = [0, 7, 0]").stated->ground.value().height, -1,
        1e-3);
    EXPECT_EQ(open("ground = { height = 2, color = 1 }\n" + model).stated->ground, (Ground{2, vec3(1)}));
    EXPECT_FALSE(open("ground = false\n" + model).stated->ground);
}

TEST_F(SceneFile, AnEditIsForEveryObjectOfItsNameOrForOneAndALostOneIsAWarning) {
    const Scene scene = open(model + model +
                             "[[object]]\nname = 'a'\ncasts_shadow = false\n[[object]]\nname = 'a#2'\nhidden = true\n"
                             "[[object]]\nname = 'gone'\nhidden = true");
    EXPECT_FALSE(scene.objects.at(0).casts_shadow || scene.objects.at(1).casts_shadow || scene.objects.at(0).hidden);
    EXPECT_TRUE(scene.objects.at(1).hidden);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("line 12: no object is called \"gone\"")));
}

TEST_F(SceneFile, APointLightWithNoIntensityIsAsBrightAsASun) {
    const Scene scene = open("[[sphere]]\nradius = 100\n[[light]]\nkind = 'point'\nposition = [0, 300, 0]");
    EXPECT_DOUBLE_EQ(scene.stated->lights.value().at(0).intensity / (200 * 200), Light{}.intensity);
}

TEST_F(SceneFile, ModelsAreScaledThenTurnedThenMovedAndKeepTheirOwnMaterials) {
    const Scene scene =
        open("[[model]]\nbuiltin = true\n" + model + "scale = [2, 1, 1]\nrotate = [90, 90, 0]\ntranslate = [1, 0, 0]");
    const auto last = static_cast<uint32_t>(scene.geometry->triangles.size() - 1);
    EXPECT_EQ(last, builtin_scene().geometry->triangles.size());
    EXPECT_EQ(corner_of(scene, last, 1), dvec3(1, 0, -4));
    EXPECT_EQ(corner_of(scene, last, 2), dvec3(4, 0, 0));
    EXPECT_EQ(texture_in(scene, material_of(scene, last).color_map).name, "red.png");
    EXPECT_EQ(scene.objects.at(part_of(scene, last).object).name, "a");
    EXPECT_EQ(scene.stated->lights, builtin_scene().stated->lights);
    EXPECT_THAT(open("light = []\n[[model]]\nbuiltin = true").stated->lights.value(), IsEmpty());
}

TEST_F(SceneFile, AModelMovedFarAwayLosesNoPrecision) {
    const Scene scene = open(model + "translate = [7000000000.25, 0, 0]\nscale = 0.125");
    EXPECT_EQ(corner_of(scene, 0, 1), dvec3(7000000000.5, 0, 0));
}

TEST_F(SceneFile, AnUnknownKeyIsAWarningWithItsLineAndTheNearestKey) {
    EXPECT_THAT(open("[[sphere]]\ncolour = [1, 0, 0]\n[[lights]]").warnings,
                ElementsAre(AllOf(HasSubstr("line 2"), HasSubstr("\"colour\""), HasSubstr("nearest is \"color\"")),
                            AllOf(HasSubstr("line 3"), HasSubstr("nearest is \"light\""))));
}

TEST_F(SceneFile, AKeyThatIsNearNoneGetsTheListOfKeys) {
    EXPECT_THAT(open("[[sphere]]\ntessellation = 3").warnings, ElementsAre(HasSubstr("the keys are name, center")));
}

TEST_F(SceneFile, ABadValueIsAnErrorWithItsLine) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"\nformat = 3", "update Gnomon"},
             {"[[sphere]]\nradius = -1", "sphere.radius must be more than 0, but is -1"},
             {"[[sphere]]\nradius = '1'", "without quotes"},
             {"[[sphere]]\ncenter = [0, nan, 0]", "finite"},
             {"[[sphere]]\ncenter = [0, 0]", "three numbers"},
             {"[[sphere]]\ncolor = [255, 0, 0]", "from 0 to 1"},
             {"[[light]]\ndirection = [0, 0, 0]\nkind = 'sun'", "points nowhere"},
             {"[[light]]\nkind = 'lamp'", "one of \"sun\", \"point\""},
             {"\n[[light]]\nkind = 'point'", "position is missing"},
             {"[[light]]\nsize = 1\nkind = 'rectangle'", "two numbers"},
             {"[[light]]\nplace = { latitude = 91, longitude = 0 }\nkind = 'sun'", "from -90 to 90"},
             {"[[light]]\nplace = { latitude = 0, longitude = 0, date = '2026-02-29' }\nkind = 'sun'", "calendar"},
             {"[[light]]\nplace = { latitude = 0, longitude = 0, time = '24:01' }\nkind = 'sun'", "not a time"},
             {"[[light]]\nplace = { latitude = 0, longitude = 0 }\nkind = 'spot'", "only for a sun"},
             {"\n[[object]]\nhidden = true", "name is missing"},
             {"[camera]\neye = [1, 1, 1]\ntarget = [1, 1, 1]", "differ"},
             {"[camera]\nfov = 180\neye = [1, 1, 1]", "between 0 and 180"},
             {"[[model]]\nfile = 'gone.ply'", "gone.ply"},
             {"[[model]]\nfile = 'parts/red.png'", "does not read .png"},
             {"[[model]]\nfile = 'scene.toml'", "another scene file"},
             {"[[model]]\nfile = \"C:\\models\"", "single quotes"},
             {"[[model]]\nscale = 0\nbuiltin = true", "must not be 0"},
         }) {
        EXPECT_THAT(refusal("scene.toml", text), AllOf(HasSubstr("line 2"), HasSubstr(cause)));
    }
}

TEST_F(SceneFile, ALinkedOneFindsItsModelsBesideItsTarget) {
    folder.write("real/part.obj", "v 0 0 0\nv 4 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    std::filesystem::create_symlink(folder.write("real/scene.toml", "[[model]]\nfile = 'part.obj'"),
                                    folder / "link.toml");
    EXPECT_EQ(area_of(load_scene(folder / "link.toml")), 2);
}

TEST_F(SceneFile, AKeyOfTooManyPartsIsRefusedAndDotsElsewhereAreNot) {
    std::string key = "a";
    for (int part = 0; part < 40'000; ++part) key += ".a";
    for (const std::string& text : {key + " = 1", "[" + key + "]", "[[" + key + "]]", "x = { " + key + " = 1 }"})
        EXPECT_THAT(refusal("a.toml", text), HasSubstr("dotted parts"));
    EXPECT_EQ(open("# " + key + "\n[[sphere]]\nname = '" + key.substr(0, 99) + "'").objects.size(), 1U);
}

}  // namespace
}  // namespace gnomon::test
