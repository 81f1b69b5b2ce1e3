#include "tests/document/editing.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Editing, SavingChangesOnlyWhatTheUserChanged) {
    const std::string text = with(terrace, "future", "exposure = 0\nfuture");
    open(text);
    EXPECT_EQ(saved(), text);
    change_light(0, [](Light& light) { light.intensity = 4; });
    change_object(2, [](Object& object) { object.casts_shadow = false; });
    change([](Settings& changed) {
        changed.camera.eye.x = 1;
        changed.look.tone_map = ToneMap::filmic;
    });
    std::string wanted = with(with(text, "3.0  #", "4  #"), "[0, 2, 6]", "[1, 2, 6]");
    wanted = with(wanted, "\"key\"\n", "\"key\"\npicture = { tone_map = \"filmic\" }\n");
    EXPECT_EQ(saved(), wanted + "\n[[object]]\nname = \"post#2\"\ncasts_shadow = false\n");
    EXPECT_FALSE(editor.is_unsaved());
}

TEST_F(Editing, SavingWithNoChangeLeavesEachExampleAsItIs) {
    for (const char* name : {"evening.toml", "materials.toml"}) {
        const std::string text = read_file(std::filesystem::path(GNOMON_ASSETS) / name);
        open(text);
        EXPECT_EQ(saved(), text) << name;
    }
}

TEST_F(Editing, SavingInAnotherFolderKeepsTheCommentsAndFindsTheModels) {
    open(terrace);
    std::filesystem::create_directory(folder / "sub");
    file = folder / "sub/copy.toml";
    EXPECT_EQ(saved(), with(terrace, "'parts.obj'", "\"../parts.obj\""));
    EXPECT_EQ(read_file(folder / "scene.toml"), terrace);
}

TEST_F(Editing, AFileThatHasChangedOnDiskIsNotSavedIntoUntilItIsReadAgain) {
    open(terrace);
    EXPECT_FALSE(editor.document().has_changed_on_disk());
    type_over("[0, 1, 0]", "[0, 1, 7]");
    const std::string theirs = read_file(file);
    change_object(0, [](Object& object) { object.casts_shadow = false; });
    EXPECT_THAT(error_of([&] { saved(); }), HasSubstr("scene.toml: it has changed on disk"));
    EXPECT_EQ(read_file(file), theirs);
    reload();
    EXPECT_EQ(saved(), theirs + "\n[[object]]\nname = \"wall\"\ncasts_shadow = false\n");
}

TEST_F(Editing, OptionsAreForThisRunAndAreNotSaved) {
    const std::string text = terrace + "\n[[object]]\nname = 'wall'\noffset = [0, 0, 2]\n";
    open(text, [](Scene& scene, Settings& overridden) {
        place_option(scene, overridden);
        scene.objects[0].offset = {};
        overridden.transport.bounces = 2;
        overridden.camera.fov = 20;
    });
    EXPECT_FALSE(editor.is_unsaved());
    change_object(0, [](Object& object) { object.casts_shadow = false; });
    EXPECT_EQ(saved(), text + "casts_shadow = false\n");
    reload();
    EXPECT_EQ(lights().size(), 1);
    EXPECT_EQ(settings().transport.bounces, 2);
    EXPECT_EQ(editor.scene().objects[0].offset.z, 0);

    saved(SaveScope::everything);
    EXPECT_EQ(opened(file).settings().lighting, settings().lighting);
    EXPECT_EQ(opened(file).settings().camera, settings().camera);
    EXPECT_EQ(opened(file).scene().objects, editor.scene().objects);
}

TEST_F(Editing, AnEditToWhatAnOptionAddedIsSavedWithAllThatItNeeds) {
    open(terrace, place_option);
    change_light(0, [](Light& light) { light.place->hour = 15; });
    saved();
    const std::vector<Light> reopened = opened(file).settings().lighting.lights;
    ASSERT_EQ(reopened.size(), 2);
    EXPECT_EQ(reopened[0].place, lights()[0].place);
    EXPECT_EQ(reopened[0].color, vec3(1));
    EXPECT_EQ(reopened[1].intensity, 20);

    // As --sun does. A direction that is saved under the file's place would not show.
    reopen([](Scene&, Settings& overridden) { overridden.lighting.lights = {Light()}; });
    change_light(0, [](Light& light) { light.direction = {3, 1, 0}; });
    saved();
    EXPECT_EQ(opened(file).settings().lighting.lights.at(0).direction, dvec3(3, 1, 0));
    EXPECT_FALSE(opened(file).settings().lighting.lights[0].place);
}

TEST_F(Editing, ATypedCameraIsOnlyReplacedAfterAQuestion) {
    open(terrace);
    const auto fly = [&] { change([](Settings& changed) { changed.camera.eye *= 0.85 + 1e-3 / 3; }); };
    EXPECT_FALSE(editor.document().would_replace_typed_camera());
    fly();
    EXPECT_TRUE(editor.document().would_replace_typed_camera());
    EXPECT_EQ(saved(SaveScope::edits_but_camera), terrace);
    saved();
    fly();
    EXPECT_FALSE(editor.document().would_replace_typed_camera()) << "the window has saved this one itself";

    // However many digits it has, one that is typed while the window is open is the user's.
    saved();
    write_file(file, with(terrace, "[0, 2, 6]", "[0.12345678901234, 2, 6]"));
    reload();
    EXPECT_EQ(settings().camera.eye.x, 0.12345678901234);
    fly();
    EXPECT_TRUE(editor.document().would_replace_typed_camera());
}

TEST_F(Editing, CommentsInsideAChangedArrayStay) {
    const std::string text = R"(exposure = 0
environment = [0.1,  # red
               0.2, 0.3]  # blue
camera = { eye = [0.0,  # on the axis
                  2, 6] }
light = [  # as wired
  { kind = "point", intensity = 2, position = [1.50,  # by the door
                                               2, 3] },  # first
  { kind = "point", intensity = 2, position = [4, 5, 6] }  # second
  ,
]
model = { file = "parts.obj" }
)";
    open(text);
    change([](Settings& changed) {
        changed.camera.eye.y = 3;
        changed.lighting.lights[0].position.z = 9;
    });
    EXPECT_EQ(saved(), with(with(text, "2, 6]", "3, 6]"), "2, 3]", "2, 9]"));
    change([](Settings& changed) {
        changed.lighting.environment.intensity = 2;
        changed.lighting.lights.clear();
    });
    const std::string result = saved();
    for (const char* comment :
         {"# red", "# blue", "# on the axis", "# as wired", "# by the door", "# first", "# second"})
        EXPECT_THAT(result, HasSubstr(comment));
    EXPECT_EQ(opened(file).settings().lighting, settings().lighting);
}

TEST_F(Editing, ALightThatComesBackAfterASaveTakesItsOldPlace) {
    open(terrace);
    const std::vector<Light> before = lights();
    change([](Settings& changed) { changed.lighting.lights.erase(changed.lighting.lights.begin()); });
    EXPECT_THAT(saved(), Not(HasSubstr("\"sun\"")));
    editor.undo();
    EXPECT_THAT(saved(), HasSubstr("# Over the table.\n[[light]]\nkind = \"point\""));
    EXPECT_EQ(opened(file).settings().lighting.lights, before);
}

TEST_F(Editing, ASaveIsKnownBeforehandToFixTheExposure) {
    const auto check = [&](bool expected) {
        EXPECT_EQ(editor.document().would_fix_exposure(SaveScope::edits), expected);
        EXPECT_EQ(saved().find("exposure") != std::string::npos, expected);
    };
    open(terrace);
    change([](Settings& changed) { changed.north = 5; });
    check(false);
    change_light(1, [](Light& lamp) { lamp.intensity = 2000; });
    check(true);

    // The key goes only if the defaults then give the same picture.
    for (const bool has_lamp : {true, false}) {
        open("exposure = 0\n" + (has_lamp ? terrace : "[[sphere]]\n"));
        change([](Settings& changed) { changed.look.auto_exposure = true; });
        check(has_lamp);
    }
}

TEST_F(Editing, AFlownCameraIsSavedWithoutTheUpThatAnOptionGave) {
    open("[[sphere]]\n", [](Scene&, Settings& overridden) {
        overridden.lighting.zenith = overridden.camera.up = {0, 0, 1};
    });
    change([](Settings& changed) { changed.camera.eye *= 2; });
    saved();
    EXPECT_EQ(opened(file).settings().camera.eye, settings().camera.eye);
    EXPECT_EQ(opened(file).settings().camera.up, dvec3(0, 1, 0));
}

TEST_F(Editing, AGroundThatAnOptionHidesFollowsANewUpAxis) {
    open("ground = true\n[[sphere]]\ncenter = [0, 1, 0]\n",
         [](Scene&, Settings& overridden) { overridden.lighting.ground.reset(); });
    change([](Settings& changed) { changed.lighting.zenith = {0, 0, 1}; });
    saved();
    EXPECT_NEAR(opened(file).settings().lighting.ground.value().height, -1, 1e-3);
}

TEST_F(Editing, AMapThatIsSwitchedOffIsStillFoundFromAnotherFolder) {
    folder.write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" + std::string(8, '\x80'));
    open("environment = { kind = 'physical', file = 'sky.hdr' }\n[[sphere]]\n");
    std::filesystem::create_directory(folder / "sub");
    file = folder / "sub/copy.toml";
    EXPECT_THAT(saved(), HasSubstr("../sky.hdr"));
    EXPECT_EQ(opened(file).settings().lighting.environment.kind, EnvironmentKind::physical);
}

TEST_F(Editing, ALoneModelIsSavedWithItsEditsAndDefaults) {
    file = folder / "parts.obj";
    reopen([](Scene&, Settings& overridden) { overridden.transport.bounces = 2; });
    change_object(1, [](Object& object) { object.hidden = true; });
    file = folder / "parts.toml";
    EXPECT_THAT(saved(), AllOf(HasSubstr("post#1"), Not(HasSubstr("bounces"))));
    Settings wanted = settings();
    wanted.transport = {};
    EXPECT_EQ(opened(file).settings(), wanted);
    EXPECT_FALSE(editor.document().has_changed_on_disk());
}

}  // namespace
}  // namespace gnomon::test
