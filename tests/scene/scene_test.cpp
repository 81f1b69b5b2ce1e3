#include "engine/scene/scene.h"
#include "engine/scene/units.h"

#include <gtest/gtest.h>

namespace gnomon::test {
namespace {

TEST(Scene, PrimitivesKeepTheirNumbersInTheFileWhicheverAreDropped) {
    for (uint32_t pattern = 0; pattern < 256; ++pattern) {
        Geometry geometry;
        std::vector<uint32_t> kept;
        for (uint32_t place = 0; place < 9; ++place)
            ((pattern >> place & 1U) != 0 ? geometry.dropped : kept).push_back(place);
        for (uint32_t index = 0; index < kept.size(); ++index) ASSERT_EQ(number_in_file(geometry, index), kept[index]);
    }
}

TEST(Scene, BoundsFollowOffsetsAndLeaveOutHiddenObjects) {
    Scene scene;
    scene.objects = {{"moved", {dvec3(0), dvec3(1)}, {5, 0, 0}}, {"hidden", {dvec3(-9), dvec3(9)}, dvec3(0), true}};
    EXPECT_EQ(bounds_of(scene), (Bounds{{5, 0, 0}, {6, 1, 1}}));
}

TEST(Units, LargeAreasAreGivenInALargerUnit) {
    EXPECT_EQ(area_text(8e7, Unit::millimetre), "80 m²");
    EXPECT_EQ(area_text(2400, Unit::millimetre), "2400 mm²");
    EXPECT_EQ(area_text(125e3, Unit::centimetre), "12.5 m²");
    EXPECT_EQ(area_text(1440, Unit::inch), "10 ft²");
    EXPECT_EQ(area_text(1440, Unit::foot), "1440 ft²");
    EXPECT_EQ(area_text(8e7, Unit::unknown), "80000000");
}

TEST(Camera, TheFieldOfViewIsVerticalAndPixelsCountFromTheTopLeft) {
    const dvec3 direction = direction_through({.fov = 90}, {200, 100}, {0, 0});
    EXPECT_LT(glm::distance(direction, glm::normalize(dvec3(-2, 1, -1))), 1e-12);
}

TEST(Camera, FramingShowsEveryCornerAtAnyAspect) {
    const Bounds bounds{{-1, 0, 5}, {9, 2, 6}};
    for (const double aspect : {0.3, 1.0, 2.5}) {
        const Camera camera = default_camera(bounds, {0, 0, 1}, aspect, 90);
        const Axes axes = axes_of(camera);
        for (int corner = 0; corner < 8; ++corner) {
            const dvec3 point =
                glm::mix(bounds.min, bounds.max, dvec3(corner % 2, corner >> 1 & 1, corner >> 2)) - camera.eye;
            EXPECT_LT(std::abs(glm::dot(point, axes.up)), glm::dot(point, axes.forward));
            EXPECT_LT(std::abs(glm::dot(point, axes.right)), aspect * glm::dot(point, axes.forward));
        }
    }
}

}  // namespace
}  // namespace gnomon::test
