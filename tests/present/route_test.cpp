#include <gmock/gmock.h>

#include <filesystem>
#include <utility>

#include "tests/present/stage.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class EachRoute : public testing::TestWithParam<Route> {
protected:
    void TearDown() override {
        EXPECT_THAT(stage.layer().log("breach"), IsEmpty());
        EXPECT_THAT(stage.layer().log("context"), testing::Not(IsEmpty()));
        EXPECT_EQ(glGetError(), static_cast<GLenum>(GL_NO_ERROR));
    }

    static Painter painter_for(Presenter& presenter) {
        return {presenter.context(), presenter.route() == Route::sharing};
    }

    /// Returns the number of wrong pixels.
    static size_t paint(Presenter& presenter, Painter& painter, Size picture) {
        presenter.draw(picture, {[&](const Target& target) { painter.enqueue(target, picture); }});
        return painter.wrong_pixels(presenter.texture());
    }

    Stage stage;
};

TEST_P(EachRoute, ShowsWhatTheKernelWroteAtAnySize) {
    const auto presenter = stage.open_only(GetParam());
    Painter painter = painter_for(*presenter);
    for (const Size capacity : {Size{1, 1}, {640, 360}, {3, 701}, {1921, 1081}, {333, 7}, {333, 7}}) {
        presenter->resize(capacity);
        for (const Size picture : {capacity, Size{(capacity.width + 1) / 2, (capacity.height + 2) / 3}}) {
            EXPECT_EQ(paint(*presenter, painter, picture), 0U) << picture.width << 'x' << picture.height;
        }
    }
    const size_t frames = GetParam() == Route::copy ? 0 : 12 + 2;  // with those of the test pattern
    EXPECT_EQ(stage.layer().log("acquire").size(), frames);
    EXPECT_EQ(stage.layer().log("release").size(), frames);
}

TEST_P(EachRoute, KeepsThePictureWhenASizeIsRefusedOrUnchanged) {
    const auto presenter = stage.open_only(GetParam());
    Painter painter = painter_for(*presenter);
    presenter->resize({40, 30});
    paint(*presenter, painter, {40, 30});
    presenter->resize({40, 30});
    EXPECT_THAT(error_of([&] { presenter->resize({0, 0}); }), HasSubstr("empty"));
    EXPECT_THAT(error_of([&] { presenter->resize({1 << 20, 1}); }), HasSubstr("GL allows"));
    EXPECT_THAT(error_of([&] { paint(*presenter, painter, {41, 30}); }), HasSubstr("41x30"));
    presenter->draw({0, 0}, {[](const Target&) { ADD_FAILURE() << "an empty picture needs no kernel"; }});
    EXPECT_EQ(painter.wrong_pixels(presenter->texture()), 0U);
}

TEST_P(EachRoute, GoesOnOrClosesAfterAFrameIsAbandoned) {
    const auto presenter = stage.open_only(GetParam());
    Painter painter = painter_for(*presenter);
    presenter->resize({40, 30});
    const auto abandon = [&] {
        presenter->draw({40, 30}, {[&](const Target& target) {
                            painter.enqueue(target, {40, 30});
                            fail("abandoned");
                        }});
    };
    EXPECT_EQ(error_of(abandon), "abandoned");
    EXPECT_EQ(paint(*presenter, painter, {40, 30}), 0U);
    EXPECT_EQ(error_of(abandon), "abandoned");
}

TEST_P(EachRoute, ReportsAKernelThatFailsOnTheDevice) {
    const auto presenter = stage.open_only(GetParam());
    Painter painter = painter_for(*presenter);
    stage.layer().set("LATE_FAULT", GetParam() == Route::sharing ? "1:paint_image" : "1:paint_buffer");
    EXPECT_THROW(paint(*presenter, painter, {8, 8}), DeviceError);
    EXPECT_THROW(presenter->resize({9, 9}), DeviceError);
}

TEST_P(EachRoute, SurvivesAFailureOfAnyCall) {
    size_t faults = 0;
    for (const char* kind : {"", ":lost"}) {
        for (int call = 1;; ++call) {
            const auto presenter = stage.open_only(GetParam());
            Painter painter = painter_for(*presenter);
            const auto frame = [&] {
                presenter->resize({20, 10});
                EXPECT_EQ(paint(*presenter, painter, {20, 10}), 0U) << "call " << call << kind;
            };
            stage.layer().set("FAULT", fmt::format("{}:-5{}", call, kind));
            const std::string error = error_of(frame);
            stage.layer().set("FAULT", "");
            if (stage.layer().log("fault").size() == faults) break;
            ++faults;
            if (*kind == '\0') {
                frame();
            } else {
                EXPECT_THAT(error, HasSubstr("CL_OUT_OF_RESOURCES"));
            }
        }
    }
    EXPECT_GE(faults, 16U);
}

TEST_P(EachRoute, LeaksNoDescriptorsWhenResized) {
    const auto open_files = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); };
    const auto presenter = stage.open_only(GetParam());
    const auto before = open_files();
    for (uint32_t side = 1; side < 10; ++side) presenter->resize({side, side});
    EXPECT_EQ(open_files(), before);
}

INSTANTIATE_TEST_SUITE_P(Present, EachRoute, testing::Values(Route::sharing, Route::external, Route::copy));

// Two tests, since what one puts in the global scope stays for the whole process.
void expect_sharing(Binding binding, const char* line) {
    Stage stage(binding);
    EXPECT_EQ(stage.open_only(Route::sharing)->route(), Route::sharing);
    EXPECT_THAT(stage.layer().log("context"), testing::ElementsAre(line));
    EXPECT_THAT(stage.layer().log("breach"), IsEmpty());
    GLint bound = -1;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    EXPECT_EQ(bound, 0);
}

TEST(Sharing, DriversFindAGlxContext) {
    expect_sharing(Binding::glx, "context from GLX");
}

TEST(Sharing, DriversFindAnEglContext) {
    expect_sharing(Binding::egl, "context from EGL");
}

// The layer cannot see GL calls, so this rule is watched from GL's side.
TEST(Sharing, FinishesGlBeforeAcquiringWhateverTheDriverPromises) {
    for (const char* offer : {"1", "event"}) {
        Stage stage;
        stage.layer().set("SHARING", offer);
        const OpenedRoute opened = stage.open();
        ASSERT_EQ(opened.presenter->route(), Route::sharing);
        static int finishes = 0;
        finishes = 0;
        const auto real = std::exchange(glad_glFinish, [] { ++finishes; });
        int before_the_kernel = -1;
        opened.presenter->draw({8, 8}, {[&](const Target&) { before_the_kernel = finishes; }});
        glad_glFinish = real;
        EXPECT_EQ(before_the_kernel, 1);
    }
}

}  // namespace
}  // namespace gnomon::test
