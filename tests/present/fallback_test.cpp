#include <gmock/gmock.h>

#include "tests/present/stage.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

auto left(Route route, const char* reason) {
    return testing::FieldsAre(route, HasSubstr(reason), false);
}

TEST(Fallback, PlainPoclCopiesAndSaysWhy) {
    Stage stage;
    const OpenedRoute opened = stage.open();
    EXPECT_EQ(opened.presenter->route(), Route::copy);
    EXPECT_THAT(opened.failures, ElementsAre(left(Route::sharing, "lacks cl_khr_gl_sharing"),
                                             left(Route::external, "lacks cl_khr_external_memory_opaque_fd")));
    EXPECT_THAT(stage.layer().log(), ElementsAre("context"));
}

TEST(Fallback, StartsFromTheRouteThatWasAskedFor) {
    Stage stage;
    stage.offer(Route::sharing);
    stage.offer(Route::external);
    for (const Route route : {Route::sharing, Route::external, Route::copy}) {
        const OpenedRoute opened = stage.open(route);
        EXPECT_EQ(opened.presenter->route(), route);
        EXPECT_TRUE(opened.failures.empty());
    }
}

TEST(Fallback, OneWrongPixelRulesARouteOut) {
    Stage stage;
    stage.offer(Route::sharing);
    stage.offer(Route::external);
    stage.layer().set("CORRUPT", "1");
    const OpenedRoute opened = stage.open();
    EXPECT_EQ(opened.presenter->route(), Route::copy);
    EXPECT_THAT(opened.failures, ElementsAre(left(Route::sharing, "with 1 of"), left(Route::external, "with 1 of")));
    EXPECT_THAT(stage.layer().log("breach"), testing::IsEmpty());
}

TEST(Fallback, NamesTheRendererWhenGlRunsOnAnotherDevice) {
    Stage stage;
    stage.layer().set("SHARING", "elsewhere");
    stage.layer().set("EXTERNAL", std::string(32, 'f'));
    const char* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    EXPECT_THAT(stage.open().failures, ElementsAre(left(Route::sharing, renderer), left(Route::external, renderer)));
    EXPECT_THAT(stage.layer().log("breach"), testing::IsEmpty());
}

TEST(Fallback, AnyFailedCallAtStartUpLeadsToTheNextRoute) {
    Stage stage;
    stage.offer(Route::sharing);
    size_t call = 1;
    for (;; ++call) {
        stage.layer().set("FAULT", fmt::format("{}:-6:lost", call));
        const OpenedRoute opened = stage.open();
        if (stage.layer().log("fault").size() < call) break;
        EXPECT_EQ(opened.presenter->route(), Route::copy);
        EXPECT_THAT(opened.failures.at(0), left(Route::sharing, "CL_OUT_OF_HOST_MEMORY"));
    }
    EXPECT_GT(call, 10U);
    EXPECT_THAT(stage.layer().log("breach"), testing::IsEmpty());
}

TEST(Fallback, GivesEveryReasonWhenNoRouteWorks) {
    Stage stage;
    stage.layer().set("FAULT", "1:-2");
    EXPECT_THAT(error_of([&] { stage.open(); }),
                testing::AllOf(HasSubstr("sharing: "), HasSubstr("external: "), HasSubstr("copy: cannot open")));
}

}  // namespace
}  // namespace gnomon::test
