#include "app/viewport/live_view.h"

#include <gmock/gmock.h>

#include "app/desktop/desktop_window.h"
#include "app/viewer/screen_check.h"
#include "app/viewport/canvas.h"
#include "app/viewport/render_thread.h"
#include "engine/support/files.h"
#include "engine/support/user_folders.h"
#include "tests/layer/control.h"
#include "tests/present/virtual_display.h"
#include "tests/support/process.h"
#include "tests/support/shapes.h"
#include "tests/support/variable.h"
#include "tests/user_kernel/kernels.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

ViewRequest one_ball() {
    Scene scene;
    add_sphere(scene, dvec3(0), 1);
    ViewRequest request{
        .scene = std::make_shared<Scene>(scene), .settings = settings_for(scene, 1), .picture = {32, 32}};
    request.settings.samples = 1;
    return request;
}

LiveView::Config view_in(GLFWwindow* context, const Canvas& canvas) {
    return {.gl = context, .devices = list_devices(), .read_in_window = std::bind_front(&Canvas::read, &canvas)};
}

/// A finished picture of one sphere, on a device that can be made to fail.
class FailingDevice : public testing::Test {
protected:
    FailingDevice() {
        view.set_request(request);
        view.open({});
        EXPECT_TRUE(draws_a_new_view());
    }

    bool draws_a_new_view() {
        request.settings.camera.fov += 1;
        view.set_request(request);
        while (view.step()) {
        }
        return view.take_picture().has_value();
    }

    bool picks() { return view.pick(request.settings.camera, request.picture, {16, 16}).has_value(); }
    Notice newest_notice() { return view.take_events().notices.at(0); }

    /// The layer counts anew when the fault changes, so each gets another code.
    void lose_the_context() { layer.set("FAULT", ++faults % 2 == 0 ? "1:-5:lost" : "1:-6:lost"); }

    Layer layer;
    VirtualDisplay display;
    DesktopWindow window{"test"};
    ViewRequest request = one_ball();
    Canvas canvas;
    LiveView view{view_in(window.handle(), canvas)};
    int faults = 0;
};

TEST(SlowKernel, ItsPictureIsGivenUpOnceTheFileIsMended) {
    const VirtualDisplay display;
    DesktopWindow window("test");
    const Canvas canvas;
    const Scratch scratch;
    ViewRequest request = one_ball();
    request.settings.view = View::kernel;
    request.settings.kernel.file = scratch.write(
        "own.cl",
        pixel_kernel(
            "", "float x = 0.1f / size.x; for (int i = 0; i < 2000000; ++i) x = x * x - 0.5f; *out = x + pixel.x;"));
    LiveView::Config config = view_in(window.handle(), canvas);
    config.isolation.time_limit_s = 60;
    config.announce = [&](const std::string& work) {
        if (work.starts_with("Waiting for the picture"))
            write_file(request.settings.kernel.file, pixel_kernel("", "*out = NAN;"));
    };
    LiveView view(config);
    view.set_request(request);
    view.open({});
    while (view.step() && view.status().frame.samples == 0) {
    }
    EXPECT_EQ(view.status().frame.summary.faults[0].count, 32 * 32);
    EXPECT_EQ(view.status().kernels.error, "");
}

TEST_F(FailingDevice, AFailedSwitchLeavesTheOldDeviceRunning) {
    lose_the_context();
    view.switch_to({0, Route::copy});
    const Notice notice = newest_notice();
    EXPECT_THAT(notice.title, HasSubstr("Cannot use"));
    EXPECT_THAT(notice.text, HasSubstr("CL_OUT_OF_HOST_MEMORY"));
    EXPECT_EQ(view.status().choice, DeviceChoice{});
    EXPECT_TRUE(draws_a_new_view());
}

TEST_F(FailingDevice, IsRestartedThreeTimesAndThenOnlyOnRequest) {
    for (int restart = 0; restart < 3; ++restart) {
        lose_the_context();
        EXPECT_TRUE(draws_a_new_view());
        EXPECT_THAT(newest_notice().title, HasSubstr("was restarted"));
    }
    lose_the_context();
    EXPECT_FALSE(draws_a_new_view());
    EXPECT_THAT(newest_notice().title, HasSubstr("keeps failing"));
    EXPECT_FALSE(picks());

    view.switch_to({});
    EXPECT_TRUE(draws_a_new_view());
    EXPECT_TRUE(picks());
}

TEST_F(FailingDevice, IsRestartedAfterAFailedPick) {
    lose_the_context();
    EXPECT_FALSE(picks());
    EXPECT_TRUE(picks());
}

TEST_F(FailingDevice, TheOpenSceneReturnsWhenACandidateIsWithdrawn) {
    request.candidate = std::make_shared<Scene>(scene_of({box(dvec3(50), dvec3(51))}));
    EXPECT_FALSE(draws_a_new_view());
    EXPECT_EQ(view.status().upload.scene, request.candidate);
    EXPECT_EQ(view.status().upload.error, "");
    request.candidate.reset();
    EXPECT_TRUE(draws_a_new_view());
    EXPECT_TRUE(picks());
}

TEST(RenderThread, TakesRequestsWhileTheDeviceIsStuckAndSaysWhatItWaitsFor) {
    const VirtualDisplay display;
    const DesktopWindow window("test");
    ViewRequest request = one_ball();
    const Canvas canvas;
    std::promise<void> release;
    RenderThread thread({.view = view_in(window.offscreen(), canvas),
                         .request = request,
                         .start =
                             [&](LiveView& view) {
                                 view.open({});
                                 release.get_future().wait();
                             },
                         .wake = [] {}});
    request.picture = {20, 10};
    thread.submit(request);
    auto hit = thread.pick(request.settings.camera, request.picture, {10, 5});
    EXPECT_TRUE(
        eventually([&] { return !thread.take_report() && thread.waits_for().starts_with("Compiling kernels"); }));
    EXPECT_FALSE(thread.take_report() || thread.is_idle());

    release.set_value();
    Size shown;
    ASSERT_TRUE(eventually([&] {
        if (const std::optional<RenderThread::RenderReport> news = thread.take_report()) {
            if (news->picture) shown = news->status.frame.size;
            thread.resume(nullptr);
        }
        return thread.is_idle();
    }));
    EXPECT_EQ(shown, request.picture);
    EXPECT_NEAR(glm::length(hit.get().value().position), 1, 1e-4);
    EXPECT_EQ(thread.waits_for(), "");
}

class TwoContexts : public testing::Test {
protected:
    RenderThread::Config config(std::function<void()> wake = [] {}) {
        return {.view = view_in(window.offscreen(), canvas),
                .request = one_ball(),
                .start = [](LiveView& view) { view.open({}); },
                .wake = std::move(wake)};
    }

    /// Plays the interface's part until the render thread is idle, and returns its last status.
    static ViewStatus settled(RenderThread& thread) {
        ViewStatus status;
        EXPECT_TRUE(eventually([&] {
            if (std::optional<RenderThread::RenderReport> news = thread.take_report()) {
                status = std::move(news->status);
                thread.resume(nullptr);
            }
            return thread.is_idle();
        }));
        return status;
    }

    Scratch state;
    Variable state_home{"XDG_STATE_HOME", state.path()};
    Variable software_gl{"LIBGL_ALWAYS_SOFTWARE", "1"};
    Layer layer{{"SHARING", "1"}};
    VirtualDisplay display;
    DesktopWindow window{"test"};
    Canvas canvas;
};

TEST_F(TwoContexts, ChoosingTheSameDeviceAgainMakesNoSecondSharingContext) {
    RenderThread thread(config());
    EXPECT_EQ(settled(thread).route, Route::sharing);
    thread.post([](LiveView& view) { view.switch_to({}); });
    EXPECT_EQ(settled(thread).route, Route::sharing);
    EXPECT_EQ(layer.log("context from").size(), 1U);
}

TEST_F(TwoContexts, ARouteWhosePictureTheWindowCannotSeeIsLeftForTheNext) {
    layer.set("SHARING", "private");
    RenderThread thread(config());
    const ViewStatus status = settled(thread);
    EXPECT_EQ(status.route, Route::copy);
    EXPECT_THAT(status.route_failures.at(0).reason, HasSubstr("reached the window with 2345 of 2345 pixels wrong"));
}

TEST_F(TwoContexts, ThatPictureLooksRightInTheContextThatWroteIt) {
    layer.set("SHARING", "private");
    const RouteEnds one_context{window.handle(), std::bind_front(&Canvas::read, &canvas)};
    EXPECT_EQ(open_route(one_context, list_devices().at(0)).presenter->route(), Route::sharing);
}

TEST_F(TwoContexts, QuittingWhileATestPictureWaitsToBeReadTriesNoOtherRouteAndBlamesNone) {
    std::atomic<bool> asked = false;
    {
        const RenderThread thread(config([&] { asked = true; }));
        ASSERT_TRUE(eventually([&] { return asked.load(); }));
        EXPECT_FALSE(std::filesystem::is_empty(state_folder() / "crashed-routes"));
    }
    EXPECT_THAT(layer.log("context"), testing::SizeIs(1));
    EXPECT_TRUE(std::filesystem::is_empty(state_folder() / "crashed-routes"));
}

TEST(ScreenCheck, ReadsTheTestPictureInTheWindowsContext) {
    const Variable software_gl("LIBGL_ALWAYS_SOFTWARE", "1");
    Layer layer({{"SHARING", "1"}});
    const VirtualDisplay display;
    EXPECT_EQ(check_screen(list_devices()).routes.at(0).failure, "");
    layer.set("SHARING", "private");
    const std::vector<RouteCheck> routes = check_screen(list_devices()).routes;
    EXPECT_THAT(routes.at(0).failure, HasSubstr("reached the window"));
    EXPECT_EQ(routes.at(2).failure, "");
}

}  // namespace
}  // namespace gnomon::test
