#include "tests/document/editing.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string written = R"(# The terrace, at noon.
camera = { eye = [0, 2, 6], fov = 60.0 }  # from the door
future = "key"

[[model]]
file = 'parts.obj'

# The sun is where the survey says.
[[light]]
kind      = "sun"
direction = [1, 2, 1]
intensity = 3.0  # clear

[[light]]
kind = "sun"
direction = [0, 1, 0]

[[object]]
name = "awning"  # not modelled yet
hidden = true
)";

std::string with(std::string text, const std::string& old_part, const std::string& new_part) {
    return text.replace(text.find(old_part), old_part.size(), new_part);
}

TEST_F(Editing, SavingChangesOnlyWhatTheUserChanged) {
    open(written);
    EXPECT_EQ(saved(), written);
    document.settings.lighting.lights[0].intensity = 4;
    document.settings.camera.eye.x = 1;
    document.scene.objects[2].casts_shadow = false;
    document.settings.look.tone_map = ToneMap::filmic;
    std::string wanted = with(with(written, "3.0  #", "4  #"), "[0, 2, 6]", "[1, 2, 6]");
    wanted = with(wanted, "\"key\"\n", "\"key\"\npicture = { tone_map = \"filmic\" }\n");
    EXPECT_EQ(saved(), wanted + "\n[[object]]\nname = \"post#2\"\ncasts_shadow = false\n");
    EXPECT_FALSE(stored.has_unsaved_edits(document));
}

TEST_F(Editing, SavingWithNoChangeLeavesEachExampleAsItIs) {
    for (const char* name : {"evening.toml", "materials.toml"}) {
        const std::string text = read_file(std::filesystem::path(GNOMON_ASSETS) / name);
        open(text);
        EXPECT_EQ(saved(), text) << name;
    }
}

TEST_F(Editing, SavingInAnotherFolderKeepsTheCommentsAndFindsTheModels) {
    open(written);
    std::filesystem::create_directory(folder / "sub");
    file = folder / "sub/copy.toml";
    EXPECT_EQ(saved(), with(written, "'parts.obj'", "\"../parts.obj\""));
    EXPECT_EQ(read_file(folder / "scene.toml"), written);
}

TEST_F(Editing, AChangeOnDiskIsNoticedAndKeptBySaving) {
    open(written);
    EXPECT_FALSE(stored.has_changed_on_disk());
    const std::string theirs = with(written, "[0, 1, 0]", "[0, 1, 7]");
    folder.write("scene.toml", theirs);
    EXPECT_TRUE(stored.has_changed_on_disk());
    document.settings.lighting.lights[0].intensity = 4;
    EXPECT_EQ(saved(), with(theirs, "3.0  #", "4  #"));

    folder.write("scene.toml", "half = [typed");
    EXPECT_THAT(error_of([&] { saved(); }), HasSubstr("scene.toml: line 1"));
    EXPECT_EQ(read_file(file), "half = [typed");
}

TEST_F(Editing, AReloadKeepsUnsavedEditsAndTheirUndoByName) {
    open(written);
    document.scene.objects[0].offset.x = 5;
    document.scene.materials[0].roughness = 0.25F;
    history.note(document);
    document.settings.lighting.lights[0].intensity = 4;
    write_model({"roof", "post", "wall"});
    folder.write("scene.toml", with(written, "[0, 1, 0]", "[0, 1, 7]"));
    EXPECT_THAT(reload(), IsEmpty());
    EXPECT_EQ(document.scene.objects[2].offset.x, 5);
    EXPECT_EQ(document.scene.materials[0].roughness, 0.25F);
    EXPECT_EQ(document.settings.lighting.lights[0].intensity, 4);
    EXPECT_EQ(document.settings.lighting.lights[1].direction.z, 7);
    EXPECT_TRUE(stored.has_unsaved_edits(document));
    EXPECT_FALSE(stored.has_changed_on_disk());

    for (int step = 0; step < 2; ++step) history.undo(document);
    EXPECT_EQ(document.scene.objects[2].offset.x, 0);
    EXPECT_EQ(document.settings.lighting.lights[0].intensity, 3);
    EXPECT_EQ(document.settings.lighting.lights[1].direction.z, 7);
    EXPECT_FALSE(stored.has_unsaved_edits(document));
}

TEST_F(Editing, AnEditOutlastsItsObjectsAbsenceEvenIfSavedMeanwhile) {
    for (const bool saves : {false, true}) {
        write_model({"wall", "post"});
        open(written);
        document.scene.objects[0].hidden = true;
        write_model({"post"});
        reload();
        EXPECT_TRUE(stored.has_unsaved_edits(document));
        if (saves) saved();
        write_model({"post", "wall"});
        reload();
        EXPECT_TRUE(document.scene.objects[1].hidden) << saves;
        EXPECT_NE(stored.has_unsaved_edits(document), saves);
    }
}

TEST_F(Editing, WhatBothSidesChangedIsNamedAndMakesSavingAsk) {
    open(written);
    document.settings.lighting.lights[0].intensity = 4;
    folder.write("scene.toml", with(written, "3.0", "5"));
    EXPECT_THAT(reload(), ElementsAre("light 0"));
    EXPECT_EQ(document.settings.lighting.lights[0].intensity, 4);
    EXPECT_TRUE(stored.has_changed_on_disk());
}

}  // namespace
}  // namespace gnomon::test
