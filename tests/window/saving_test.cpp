// What the window's commands write into a scene file. No window is needed.
#include "app/viewer/saving.h"

#include <gmock/gmock.h>

#include <utility>

#include "app/viewer/actions.h"
#include "app/viewer/opening.h"
#include "engine/support/files.h"
#include "tests/support/scratch.h"

namespace gnomon::test {
namespace {

class SavingCommands : public testing::Test {
protected:
    SavingCommands() { show_scene(state, document_for_opened(state, load_scene(file))); }

    std::vector<Light> saved_lights() const { return settings_for(load_scene(file), 1).lighting.lights; }

    /// Returns the question's title.
    std::string_view give_last_answer() {
        const Question question = std::exchange(state.files.question, {}).value();
        question.answers.back().action();
        return question.title;
    }

    const std::string text = R"(camera = { eye = [0, 2, 6] }
sphere = { center = [0, 1, 0] }
light = [{ kind = "point", position = [2, 5, 6], intensity = 30 },
         { kind = "sun", place = { latitude = 48, longitude = 11 } }]
)";
    Scratch folder;
    std::filesystem::path file = folder.write("scene.toml", text);
    ViewerState state;
};

TEST_F(SavingCommands, ANewUpAxisMovesNoLightOfTheFileAndSavesNoOption) {
    const std::vector<Light> before = saved_lights();
    Document document = state.editor.document();
    Settings overridden = document.settings();
    overridden.lighting.lights[1].place->latitude = -33;
    overridden.lighting.lights.push_back({.kind = LightKind::spot, .position = {1, 2, 3}});
    document.override_with(document.scene(), overridden);
    show_scene(state, document);

    state.editor.change([](Settings& settings) { settings.lighting.lights[0].intensity = 80; });
    set_up_axis(state, {0, 0, 1});
    state.editor.save(file, SaveScope::edits);
    ASSERT_EQ(saved_lights().size(), 2);
    EXPECT_EQ(saved_lights()[0].position, before[0].position);
    EXPECT_EQ(saved_lights()[1].place, before[1].place);
}

TEST_F(SavingCommands, AConflictThatArrivesDuringAQuestionIsAskedAboutToo) {
    state.editor.change([](Settings& settings) {
        settings.camera.eye.x = 1;
        settings.lighting.lights[0].intensity = 50;
    });
    save_open_scene(state, SaveScope::edits);
    write_file(file, std::string(text).replace(text.find("30"), 2, "70"));
    show_reloaded(state, load_scene(file));
    EXPECT_EQ(give_last_answer(), "Replace the file's camera?");
    EXPECT_EQ(saved_lights()[0].intensity, 70);
    EXPECT_EQ(give_last_answer(), "Changed both here and on disk");
    give_last_answer();
    EXPECT_EQ(saved_lights()[0].intensity, 50);
}

}  // namespace
}  // namespace gnomon::test
