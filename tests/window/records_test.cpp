#include <gtest/gtest.h>

#include "app/viewport/frame_history.h"
#include "app/viewport/notices.h"

namespace gnomon {
namespace {

TEST(FrameHistory, TakesTheMedianOfFullSizeFramesOnly) {
    FrameHistory history;
    EXPECT_EQ(history.median_ms(), 0);
    for (const double ms : {900, 4, 2}) history.add({ms, true});
    history.add({0.1, false});
    EXPECT_EQ(history.median_ms(), 4);
    EXPECT_EQ(history.median_ms(2), 2);
}

TEST(FrameHistory, CountsEveryFrameButStaysBounded) {
    FrameHistory history;
    for (size_t i = 0; i < FrameHistory::capacity + 5; ++i) history.add({static_cast<double>(i)});
    EXPECT_EQ(history.count(), FrameHistory::capacity + 5);
    EXPECT_EQ(history.entries().size(), FrameHistory::capacity);
    EXPECT_EQ(history.entries().front().ms, 5);
}

TEST(Notices, ShowARepeatOnceAndFirst) {
    Notices notices;
    for (const char* title : {"a", "b", "a"}) notices.add({.title = title});
    EXPECT_EQ(notices.all(), (std::vector<Notice>{{.title = "a"}, {.title = "b"}}));
}

TEST(Notices, KeepTheNewestWhenFull) {
    Notices notices;
    for (size_t i = 0; i <= Notices::capacity; ++i) notices.add({.title = std::to_string(i)});
    EXPECT_EQ(notices.all().size(), Notices::capacity);
    EXPECT_EQ(notices.all().back().title, "1");
}

}  // namespace
}  // namespace gnomon
