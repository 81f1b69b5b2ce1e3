#include "engine/scene/sun.h"

#include <gtest/gtest.h>

namespace gnomon::test {
namespace {

struct Published {
    SunPlace place;
    double azimuth;
    double zenith_angle;
};

// All come from NREL's Solar Position Algorithm (Reda and Andreas, Solar Energy 76, 2004). The first is NREL's own
// worked example, and the others are from Klaus Brunner's table of its output, in
// github.com/klausbrunner/solarpositioning. They include refraction, which is at most 0.04 degrees for these.
const std::array published{
    Published{{39.742476, -105.1786, 2003, 10, 17, 12 + 30.5 / 60, -7}, 194.340241, 50.111622},  // Golden, Colorado
    Published{{1.283333, 103.833333, 2010, 6, 15, 3.5}, 44.499284, 31.863390},                   // Singapore
    Published{{-36.840556, 174.74, 2010, 6, 15, 12.5, 12}, 357.723597, 60.142480},               // Auckland
    Published{{-36.840556, 174.74, 2010, 12, 15, 3.5}, 274.070527, 43.612177},
    Published{{-15.793889, -47.882778, 1910, 3, 15, 12.5}, 76.696929, 44.107547},  // Brasilia
    Published{{-15.793889, -47.882778, 2110, 9, 15, 18.5}, 285.939125, 53.568482},
    Published{{78.22, 15.65, 2010, 6, 15, 9.5}, 155.483089, 55.833654},    // Longyearbyen
    Published{{78.22, 15.65, 2010, 12, 15, 9.5}, 160.680221, 102.192985},  // and its polar night
    Published{{78.22, 15.65, 2010, 12, 15, 21.5}, 336.911258, 124.233866},
};

TEST(Sun, IsWithinATenthOfADegreeOfPublishedPositions) {
    for (const Published& truth : published) {
        const SunPosition position = sun_position(truth.place);
        EXPECT_NEAR(position.azimuth, truth.azimuth, 0.1) << truth.place.latitude;
        EXPECT_NEAR(position.elevation, 90 - truth.zenith_angle, 0.1) << truth.place.latitude;
    }
}

TEST(Sun, StandsWhereTheCompassSaysWhicheverWayIsUpOrNorth) {
    for (Published truth : published) {
        for (const double north : {0.0, 90.0, -35.0}) {
            truth.place.north = north;
            const double bearing = glm::radians(truth.azimuth + north);
            const double slant = glm::radians(truth.zenith_angle);
            const dvec3 z_up(std::sin(slant) * std::sin(bearing), std::sin(slant) * std::cos(bearing), std::cos(slant));
            EXPECT_LT(glm::distance(sun_direction(truth.place, {0, 0, 2}), z_up), glm::radians(0.1));
            EXPECT_LT(glm::distance(sun_direction(truth.place, {0, 1, 0}), {z_up.x, z_up.z, -z_up.y}),
                      glm::radians(0.1));
        }
    }
}

TEST(Sun, NeverRisesInAPolarNightAndNeverSetsInAPolarDay) {
    EXPECT_EQ(daylight_minutes({78.22, 15.65, 2010, 12, 15}).size(), 0);
    EXPECT_EQ(daylight_minutes({78.22, 15.65, 2010, 6, 15}).size(), 24 * 60);
}

}  // namespace
}  // namespace gnomon::test
