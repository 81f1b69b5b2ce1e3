#include "app/window/loader.h"

#include <gmock/gmock.h>

#include "engine/support/error.h"
#include "tests/support/process.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

class Loading : public testing::Test {
protected:
    void run_to_the_end() {
        ASSERT_TRUE(eventually([&] {
            loader.step();
            return !state.files.loading;
        }));
    }

    Scratch folder;
    WindowState state;
    std::function<void(const Scene&)> upload = [](const Scene&) {};
    Loader loader{state, [this](const Scene& scene) { upload(scene); }, [] {}};
};

TEST_F(Loading, ACancelledFileNeverArrivesAndTheNextOneDoes) {
    state.files.wanted = folder.write("large.obj", obj_text({floor_mesh(1, 150)}));
    loader.step();
    ASSERT_TRUE(state.files.loading);
    state.files.cancel = true;
    loader.step();
    EXPECT_FALSE(state.files.loading);

    state.files.wanted = folder.write("small.obj", obj_text({floor_mesh(1)}));
    run_to_the_end();
    EXPECT_EQ(state.scene.geometry->triangles.size(), 2);
    EXPECT_EQ(state.files.opened, 1);
    EXPECT_TRUE(state.notices.all().empty());
}

TEST_F(Loading, ASceneThatTheDeviceRefusesLeavesTheOpenOne) {
    upload = [](const Scene&) { fail("no room"); };
    state.files.wanted = folder.write("floor.obj", obj_text({floor_mesh(1)}));
    run_to_the_end();
    EXPECT_EQ(state.files.opened, 0);
    EXPECT_EQ(state.notices.all().at(0).text, "no room");
}

}  // namespace
}  // namespace gnomon::test
