#include <fmt/format.h>

#include "tests/document/editing.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Editing, AReloadKeepsUnsavedEditsAndTheirUndoByName) {
    open(terrace);
    change_object(0, [](Object& object) { object.offset.x = 5; });
    change_material(0, [](Material& material) { material.roughness = 0.25F; });
    change_light(0, [](Light& light) { light.intensity = 4; });

    write_model({"roof", "post", "wall"});
    type_over("[0, 1, 0]", "[0, 1, 7]");
    EXPECT_THAT(reload(), IsEmpty());
    EXPECT_EQ(editor.scene().objects[2].offset.x, 5);
    EXPECT_EQ(editor.scene().materials[0].roughness, 0.25F);
    EXPECT_EQ(lights()[0].intensity, 4);
    EXPECT_EQ(lights()[1].position.z, 7);
    EXPECT_TRUE(editor.is_unsaved());
    EXPECT_FALSE(editor.document().has_changed_on_disk());

    for (int step = 0; step < 3; ++step) editor.undo();
    EXPECT_EQ(editor.scene().objects[2].offset.x, 0);
    EXPECT_EQ(lights()[0].intensity, 3);
    EXPECT_EQ(lights()[1].position.z, 7);
    EXPECT_FALSE(editor.is_unsaved());
}

TEST_F(Editing, AnEditOutlastsItsObjectsAbsenceEvenIfSavedMeanwhile) {
    for (const bool saves : {false, true}) {
        write_model({"wall", "post"});
        open(terrace);
        change_object(0, [](Object& object) { object.hidden = true; });
        write_model({"post"});
        reload();
        EXPECT_TRUE(editor.is_unsaved());
        if (saves) saved();

        write_model({"post", "wall"});
        reload();
        EXPECT_TRUE(editor.scene().objects[1].hidden) << saves;
        EXPECT_NE(editor.is_unsaved(), saves);
    }
}

TEST_F(Editing, WhatBothSidesChangedIsNamedAndUndoLeadsToTheFilesValue) {
    open(terrace);
    change_light(0, [](Light& light) { light.intensity = 4; });
    type_over("3.0", "5");
    EXPECT_THAT(reload(), ElementsAre("light 0"));
    EXPECT_EQ(lights()[0].intensity, 4);
    editor.undo();
    EXPECT_EQ(lights()[0].intensity, 5);
    EXPECT_THAT(editor.document().conflicts(), IsEmpty());
}

TEST_F(Editing, UndoTakesBackOnlyTheUsersField) {
    open(terrace);
    change_object(0, [](Object& object) { object.hidden = true; });
    saved();
    type_at_end("offset = [1, 2, 3]\n");
    reload();
    editor.undo();
    saved();
    const Object wall = opened(file).scene().objects[0];
    EXPECT_FALSE(wall.hidden);
    EXPECT_EQ(wall.offset, dvec3(1, 2, 3));
}

TEST_F(Editing, LightsAndCamerasThatBothSidesAddAllSurvive) {
    open(terrace);
    change([](Settings& changed) {
        changed.lighting.lights.push_back({.kind = LightKind::spot, .name = "mine"});
        changed.cameras.push_back({"mine", changed.camera});
    });
    type_at_end("[[light]]\nkind = 'spot'\nname = 'theirs'\nposition = [0, 3, 0]\n");
    type_at_end("[[named_camera]]\nname = 'theirs'\neye = [9, 9, 9]\n");
    EXPECT_THAT(reload(), IsEmpty());
    saved();
    const Settings both = opened(file).settings();
    ASSERT_EQ(both.lighting.lights.size(), 4);
    ASSERT_EQ(both.cameras.size(), 2);
    EXPECT_EQ(both.lighting.lights[2].name + both.lighting.lights[3].name, "theirsmine");
    EXPECT_EQ(both.cameras[0].name + both.cameras[1].name, "theirsmine");
}

TEST_F(Editing, AnEditFindsItsUnnamedLampWhenTheFileAddsAndMovesLamps) {
    const auto lamp = [](int x, int y) {
        return fmt::format("[[light]]\nkind = 'point'\nintensity = {}\nposition = [{}, {}, 0]\n", x, x, y);
    };
    const std::string model = "[[model]]\nfile = 'parts.obj'\n";
    open(model + lamp(1, 0) + lamp(2, 0) + lamp(3, 0));
    change_light(1, [](Light& light) { light.color = {1, 0, 0}; });
    write_file(file, model + lamp(7, 0) + lamp(3, 0) + lamp(1, 0) + lamp(2, 5));
    EXPECT_THAT(reload(), IsEmpty());
    ASSERT_EQ(lights().size(), 4);
    for (size_t index = 0; index < 4; ++index) EXPECT_EQ(lights()[index].color.g, index == 3 ? 0 : 1) << index;
    EXPECT_EQ(lights()[3].position.y, 5);
}

TEST_F(Editing, AnEditStaysWithItsSphereWhenNamesakesComeAndGo) {
    for (const std::string name : {"", "name = 'Ball'\n"}) {
        const auto sphere = [&](int x) { return fmt::format("[[sphere]]\n{}center = [{}, 0, 0]\n", name, x); };
        open(sphere(-3) + sphere(0) + sphere(3));
        change_object(1, [](Object& object) { object.hidden = true; });
        change_material(1, [](Material& material) { material.ior = 2; });
        const auto expect_only = [&](const std::string& text, size_t edited) {
            write_file(file, text);
            reload();
            for (size_t index = 0; index < editor.scene().objects.size(); ++index) {
                EXPECT_EQ(editor.scene().objects[index].hidden, index == edited) << text;
                EXPECT_EQ(editor.scene().materials[index].ior == 2, index == edited) << text;
            }
        };
        expect_only(sphere(0) + sphere(3), 0);
        expect_only(sphere(0), 0);
        expect_only(sphere(6) + sphere(0), 1);
        expect_only(sphere(6) + sphere(1), 1);  // it was moved
        expect_only(sphere(6), SIZE_MAX);
    }
}

TEST_F(Editing, ALightThatOneSideRemovesAndTheOtherEditsIsAConflict) {
    open(terrace);
    change_light(1, [](Light& light) { light.intensity = 30; });
    const Light edited = lights()[1];
    type_over("[[light]]\nkind = \"point\"\nposition = [0, 1, 0]\nintensity = 20\n", "");
    EXPECT_THAT(reload(), ElementsAre("light 1"));
    EXPECT_EQ(lights().at(1), edited);

    open(terrace);
    change([](Settings& changed) { changed.lighting.lights.pop_back(); });
    type_over("intensity = 20", "intensity = 20\nradius = 3");
    EXPECT_THAT(reload(), ElementsAre("a light"));
    editor.undo();
    EXPECT_EQ(lights().at(1).radius, 3);
}

}  // namespace
}  // namespace gnomon::test
