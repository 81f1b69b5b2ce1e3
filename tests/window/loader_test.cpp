#include "app/viewer/loader.h"

#include <gmock/gmock.h>

#include "tests/support/process.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

class Loading : public testing::Test {
protected:
    /// Plays the device too, which gives that answer.
    void run_to_the_end(const std::string& refusal = "") {
        ASSERT_TRUE(eventually([&] {
            state.status.upload = {loader.candidate(), refusal};
            loader.step();
            return !state.files.loading;
        }));
    }

    Scratch folder;
    ViewerState state;
    Loader loader{state, [] {}};
};

TEST_F(Loading, ACancelledFileNeverArrivesAndTheNextOneDoes) {
    loader.open(folder.write("large.obj", obj_text({floor_mesh(1, 150)})));
    loader.step();
    ASSERT_TRUE(state.files.loading);
    loader.cancel();
    loader.step();
    EXPECT_FALSE(state.files.loading);

    loader.open(folder.write("small.obj", obj_text({floor_mesh(1)})));
    run_to_the_end();
    EXPECT_EQ(state.editor.scene().geometry->triangles.size(), 2);
    EXPECT_EQ(state.files.opened, 1);
    EXPECT_TRUE(state.workspace.notices.all().empty());
}

TEST_F(Loading, ASceneThatTheDeviceRefusesLeavesTheOpenOne) {
    loader.open(folder.write("floor.obj", obj_text({floor_mesh(1)})));
    run_to_the_end("no room");
    EXPECT_EQ(state.files.opened, 0);
    EXPECT_EQ(state.workspace.notices.all().at(0).text, "no room");
}

TEST_F(Loading, ASaveDuringAReloadIsNotTakenBack) {
    folder.write("floor.obj", obj_text({floor_mesh(1)}));
    loader.open(folder.write("scene.toml", "exposure = 1\n[[model]]\nfile = 'floor.obj'\n"));
    run_to_the_end();
    folder.write("floor.obj", obj_text({floor_mesh(1, 2)}));
    ASSERT_TRUE(eventually([&] {
        loader.step();
        return loader.candidate() != nullptr;
    }));
    state.editor.change([](Settings& settings) { settings.look.exposure = 3; });
    state.editor.save(folder / "scene.toml", SaveScope::edits);
    ++state.files.saved;
    run_to_the_end();
    EXPECT_EQ(state.editor.settings().look.exposure, 3);
}

TEST_F(Loading, AnEditMadeDuringTheUploadIsAskedAbout) {
    loader.open(folder.write("floor.obj", obj_text({floor_mesh(1)})));
    ASSERT_TRUE(eventually([&] {
        loader.step();
        return loader.candidate() != nullptr;
    }));
    state.editor.change([](Settings& settings) { settings.look.exposure = 2; });
    run_to_the_end();
    EXPECT_EQ(state.files.opened, 0);
    const Question::Answer discard = state.files.question.value().answers.at(1);
    discard.action();
    EXPECT_EQ(state.files.opened, 1);
}

}  // namespace
}  // namespace gnomon::test
