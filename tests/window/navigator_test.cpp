#include "app/viewer/navigator.h"

#include <gtest/gtest.h>

#include "app/viewer/glide.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

using Kind = Gesture::Kind;

/// The device answers only when a test says so. One pixel is 0.1 wide at the sphere's front.
class SlowPicks : public testing::Test {
protected:
    SlowPicks() {
        Scene scene;
        add_sphere(scene, dvec3(0), 1);
        state.editor.open({scene, {.camera = {{0, 0, 6}, {0, 0, 0}, {0, 1, 0}, 90}}});
    }

    void answer() {
        picks.back().set_value(SurfaceHit{.object = 0, .position = {0, 0, 1}});
        navigator.step();
    }
    /// Runs a job at once, in a scene with nothing else in it.
    static PendingRays cast_into_void(const RayFilter& /*filter*/, const RayJob& job) {
        std::promise<std::function<void()>> result;
        result.set_value(job([](std::span<const QueryRay> rays) { return std::vector<QueryHit>(rays.size()); }));
        return result.get_future();
    }

    ViewerState state{.picture = {100, 100}};
    std::deque<std::promise<std::optional<SurfaceHit>>> picks;
    Navigator navigator{state, [this](const dvec2&) { return picks.emplace_back().get_future(); }, cast_into_void};
};

TEST_F(SlowPicks, NoPartOfADragIsLostWhileTheDeviceLooksForTheObject) {
    for (const Gesture& gesture : {Gesture{Kind::grab, {50, 50}}, {Kind::move, {10, 0}}, {Kind::move, {0, -20}}})
        navigator.add(gesture);
    EXPECT_TRUE(navigator.is_waiting());
    answer();
    EXPECT_FALSE(navigator.is_waiting());
    EXPECT_LT(glm::distance(state.editor.scene().objects[0].offset, dvec3(1, 2, 0)), 1e-9);
}

TEST_F(SlowPicks, AnUndoWaitsForTheDragBeforeItAndTakesThatBack) {
    state.editor.change([](Settings& settings) { settings.look.exposure = 2; });
    state.editor.end_step();
    for (const Gesture& gesture : {Gesture{Kind::grab, {50, 50}}, {Kind::move, {10, 0}}}) navigator.add(gesture);
    ASSERT_TRUE(navigator.has_pending_edit());
    navigator.then([&] { state.editor.undo(); });
    answer();
    EXPECT_EQ(state.editor.scene().objects[0].offset, dvec3(0));
    EXPECT_EQ(state.editor.settings().look.exposure, 2);
}

TEST_F(SlowPicks, NotchesThatWaitShareOneRay) {
    for (int notch = 0; notch < 5; ++notch) navigator.add({Kind::zoom, {50, 50}, 1});
    answer();
    answer();
    EXPECT_EQ(picks.size(), 2);
    EXPECT_NEAR(state.editor.settings().camera.eye.z, 1 + 5 * std::pow(0.85, 5), 1e-9);
}

TEST_F(SlowPicks, TheDocumentHasTheEndOfAGlideUntilAKeyTakesOverWhereItIsShown) {
    const Camera destination{{6, 0, 0}, {0, 0, 0}, {0, 1, 0}, 90};
    glide_to(state, {destination});
    EXPECT_EQ(state.editor.settings().camera, destination);
    EXPECT_LT(glm::distance(state.shown_camera().eye, dvec3(0, 0, 6)), 1e-9);
    state.glide.value().progress = 0.5;
    navigator.fly({0, 1, 0}, false);
    EXPECT_FALSE(state.glide);
    const dvec3 eye = state.editor.settings().camera.eye;
    EXPECT_NEAR(eye.x, std::sqrt(18.0), 1e-9);
    EXPECT_NEAR(eye.z, std::sqrt(18.0), 1e-9);
    glide_through_history(state, -1);
    EXPECT_EQ(state.editor.settings().camera.eye, dvec3(0, 0, 6));
}

TEST_F(SlowPicks, AnAnswerAboutTheLastSceneIsDropped) {
    navigator.add({Kind::grab, {50, 50}});
    ++state.files.opened;
    answer();
    EXPECT_TRUE(state.workspace.selection.empty());
}

}  // namespace
}  // namespace gnomon::test
