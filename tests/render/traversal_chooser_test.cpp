// The choice of a traversal by measurement, on a made-up device whose speeds are known.
#include "engine/render/device/traversal_chooser.h"

#include <gmock/gmock.h>

namespace gnomon::test {
namespace {

using enum TraversalMethod;

struct MadeUpDevice {
    std::map<TraversalMethod, double> ms{{plain, 2}, {beam, 3}, {stealing, 1}};
    TraversalChooser chooser;
    TraversalContest& contest = chooser.contest_for({}, {plain, beam, stealing});
    double now_ms = 0;
    double rivals_ms = 0;

    void launch(int times, uint64_t rays = 1'000'000) {
        for (int i = 0; i < times; ++i) {
            const double best_ms = ms.at(contest.best);
            if (const std::optional<TraversalMethod> rival = chooser.next_rival(contest, rays, now_ms)) {
                chooser.record(contest, ms.at(*rival), best_ms);
                if (std::isfinite(ms.at(*rival))) rivals_ms += ms.at(*rival);
            }
            now_ms += best_ms;
        }
    }
};

TEST(Chooser, FindsTheFastestAndFollowsAChangeOfViewAtLittleCost) {
    MadeUpDevice device;
    device.launch(500);
    EXPECT_EQ(device.contest.best, stealing);
    device.ms[beam] = 0.5;
    device.launch(10'000);
    EXPECT_EQ(device.contest.best, beam);
    EXPECT_LT(device.rivals_ms, 0.015 * device.now_ms);
}

TEST(Chooser, LeavesBriefWorkAndSmallLaunchesAlone) {
    MadeUpDevice device;
    device.launch(50);
    device.launch(1000, 200'000);
    EXPECT_EQ(device.chooser.duels(), 0);
    MadeUpDevice tiny;
    tiny.launch(1000, 100);
    EXPECT_EQ(tiny.chooser.duels(), 0);
}

TEST(Chooser, LeavesBriefWorkAloneAfterALongRunOfOtherWork) {
    MadeUpDevice device;
    device.now_ms = 60'000;
    device.launch(50);
    EXPECT_EQ(device.chooser.duels(), 0);
}

TEST(Chooser, InAHurryHoldsOneRoundAtOnce) {
    MadeUpDevice device;
    device.chooser.set_hurry(true);
    device.launch(6, 100);
    EXPECT_EQ(device.contest.best, stealing);
    const uint64_t duels = device.chooser.duels();
    device.launch(10'000, 100);
    EXPECT_EQ(device.chooser.duels(), duels);
}

TEST(Chooser, KeepsItsChoiceAgainstNoiseAndAgainstARivalThatCannotRun) {
    MadeUpDevice device;
    device.ms = {{plain, 2}, {beam, 1.99}, {stealing, HUGE_VAL}};
    device.launch(1000);
    EXPECT_GT(device.chooser.duels(), 0);
    EXPECT_EQ(device.contest.best, plain);
}

TEST(Chooser, StartsAgainForANewScene) {
    MadeUpDevice device;
    device.launch(500);
    device.chooser.restart();
    device.launch(50);
    EXPECT_EQ(device.contest.best, plain);
}

}  // namespace
}  // namespace gnomon::test
