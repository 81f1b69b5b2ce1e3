#include "tests/document/editing.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Editing, RestoredEditsAreTheSameAndAreOneStepToUndo) {
    write_model({"wall", "caf\xE9", "post"});
    open(terrace);
    change_object(1, [](Object& object) { object.offset = {0.1, 1 / 3.0, 1e-300}; });
    change_material(0, [](Material& material) { material.color = {0.1F, 0.2F, 0.3F}; });
    change([](Settings& changed) {
        changed.lighting.lights.erase(changed.lighting.lights.begin());
        changed.lighting.lights.push_back({.name = "\"new\"", .place = SunPlace{.hour = 9.123, .utc_offset = 2}});
        changed.lighting.ground = Ground{-1};
        changed.cameras.push_back({"mine", changed.camera});
        changed.unit = Unit::foot;
    });
    const Document before = editor.document();
    crash_and_restore();
    EXPECT_EQ(settings(), before.settings());
    EXPECT_EQ(editor.scene().objects, before.scene().objects);
    EXPECT_EQ(editor.scene().materials, before.scene().materials);
    EXPECT_TRUE(editor.is_unsaved());
    editor.undo();
    EXPECT_FALSE(editor.is_unsaved());
    EXPECT_EQ(saved(), terrace);
}

TEST_F(Editing, RestoredEditsAreMergedWithWhatTheFileHasBecome) {
    open(terrace);
    change_light(1, [](Light& light) { light.intensity = 30; });
    change_light(0, [](Light& light) { light.intensity = 4; });
    type_over("# The sun is", "[[light]]\nkind = 'spot'\nposition = [5, 5, 5]\n# The sun is");
    type_over("3.0", "5");
    crash_and_restore();
    ASSERT_EQ(lights().size(), 3);
    EXPECT_EQ(lights()[2].intensity, 30);
    EXPECT_THAT(editor.document().conflicts(), ElementsAre("light 1"));
}

TEST_F(Editing, AnEditToAnOptionsSunIsRestoredWithThatOptionAndWithout) {
    for (const bool has_option : {true, false}) {
        open(with(with(terrace, "\"sun\"", "\"spot\""), "direction", "position"), place_option);
        change_light(0, [](Light& light) { light.place->hour = 15; });
        crash_and_restore(has_option ? Overrides(place_option) : Overrides());
        EXPECT_EQ(lights().size(), has_option ? 1 : 3);
        saved();
        const std::vector<Light> reopened = opened(file).settings().lighting.lights;
        ASSERT_EQ(reopened.size(), 3);
        EXPECT_EQ(reopened[2].place.value().hour, 15);
        EXPECT_EQ(reopened[2].place.value().latitude, 48);
    }
}

TEST_F(Editing, ACameraThatWasTypedBeforeACrashIsStillAskedAbout) {
    open(terrace);
    change([](Settings& changed) {
        changed.camera.eye.z = 9;
        changed.floor = true;
    });
    type_over("[0, 2, 6]", "[0.12345678901234, 2, 6]");
    reload();
    crash_and_restore();
    EXPECT_TRUE(editor.document().would_replace_typed_camera());
}

TEST_F(Editing, ARecoveryFileThatIsCutShortIsRefused) {
    open(terrace);
    change_object(0, [](Object& object) { object.hidden = true; });
    const std::string bytes = encode_unsaved_work(editor.document().unsaved_work());
    for (size_t size = 0; size < bytes.size(); size += 97)
        EXPECT_THAT(error_of([&] { decode_unsaved_work(bytes.substr(0, size)); }), HasSubstr("cut short")) << size;
}

}  // namespace
}  // namespace gnomon::test
