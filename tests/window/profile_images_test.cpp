#include "app/viewport/profile_images.h"

#include <gtest/gtest.h>

namespace gnomon::test {
namespace {

TEST(GroupTimeline, APixelShowsTheLongestGroupThatFallsOnItInItsUnitsRow) {
    LaunchProfile profile;
    profile.add_launch(std::vector<GroupTime>{{.unit = 0, .start = 0, .end = 0.01F},
                                              {.unit = 0, .start = 0.01F, .end = 2},
                                              {.unit = 1, .start = 0, .end = 1},
                                              {.unit = 1, .start = 1, .end = 8}});
    const TimelineImage image = timeline_image(profile, {4, 2}, true);
    constexpr uint32_t none = TimelineImage::no_group;
    EXPECT_EQ(image.groups, (std::vector<uint32_t>{1, none, none, none, 3, 3, 3, 3}));
    EXPECT_EQ(image.colors.back(), tail_color);
    EXPECT_EQ(image.busy.back(), 0.5F);
    EXPECT_NEAR(image.busy.front(), 1, 1e-6);
    EXPECT_NE(image.colors.front(), tail_color);
}

}  // namespace
}  // namespace gnomon::test
