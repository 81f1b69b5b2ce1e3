// Racing a change against a baseline.
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "engine/render/tuning/baseline_race.h"
#include "tests/layer/control.h"
#include "tests/user_kernel/drawing.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;

/// Races made-up times to the end, with a look after every round. The load drifts, and a third of the runs are held up
/// by another program, for as long as the run itself on average.
SpeedupInterval race_under_load(double ms, std::mt19937& random) {
    std::vector<double> challenger;
    std::vector<double> baseline;
    std::optional<SpeedupInterval> interval;
    for (double load = 2; challenger.size() < 500 && !(interval && interval->is_settled());) {
        load = std::clamp(load * std::lognormal_distribution(0.0, 0.1)(random), 1.0, 5.0);
        const auto run = [&](double own) {
            const double stall =
                std::bernoulli_distribution(0.33)(random) ? std::exponential_distribution(1.0)(random) : 0;
            return load * (own * std::lognormal_distribution(0.0, 0.05)(random) + stall);
        };
        challenger.push_back(run(ms));
        baseline.push_back(run(1));
        interval = speedup_interval(challenger, baseline);
    }
    return interval.value();
}

TEST(Interval, UnderLoadEqualSettingsShowNoDifferenceAndATenthIsFound) {
    std::mt19937 random(1);
    int false_alarms = 0;
    int found = 0;
    int held = 0;
    for (int race = 0; race < 50; ++race) {
        false_alarms += race_under_load(1, random).is_a_difference() ? 1 : 0;
        const SpeedupInterval slower = race_under_load(1.1, random);
        found += slower.is_a_difference() && slower.median < 1 ? 1 : 0;
        held += slower.low < 1 / 1.09 && slower.high > 1 / 1.1 ? 1 : 0;
    }
    EXPECT_LE(false_alarms, 1);
    EXPECT_GE(found, 49);
    EXPECT_GE(held, 47);
}

TEST(Interval, ExcludesTheTrueMedianInAtMostOneRaceOfAHundredHoweverOftenOneLooks) {
    // The exact distribution of the number of rounds won, over the races that have not yet excluded 1.
    std::vector<double> alive{1};
    for (size_t rounds = 1; rounds <= 300; ++rounds) {
        alive.push_back(0);
        for (size_t won = rounds; won > 0; --won) alive[won] = (alive[won] + alive[won - 1]) / 2;
        alive[0] /= 2;
        std::vector<double> ranks(rounds);
        std::iota(ranks.begin(), ranks.end(), 1);
        const std::optional<SpeedupInterval> interval = speedup_interval(std::vector(rounds, 1.0), ranks);
        ASSERT_EQ(interval.has_value(), rounds >= 11);
        for (size_t won = 0; interval && won <= rounds; ++won) {
            if (static_cast<double>(won) < interval->low || static_cast<double>(won) >= interval->high) alive[won] = 0;
        }
    }
    EXPECT_NEAR(std::accumulate(alive.begin(), alive.end(), 0.0), 0.9945, 0.0045);
}

class Baseline : public testing::Test {
protected:
    static constexpr Size size{32, 32};

    RaceResult race(const Settings& settings, const KernelSetup& baseline, double band_ms = HUGE_VAL) {
        BaselineRace run(rig.renderer, settings, baseline, setup_in_use(rig.renderer, settings, size), {size, band_ms});
        while (run.step()) continue;
        return run.result();
    }

    Layer layer;
    Rig rig{mixed_scene()};
};

TEST_F(Baseline, AShapeIsJudgedByItsOwnKernelsTimeAndStoringAnotherDoesNotMoveThePin) {
    layer.set("CLOCK", "develop 4x8 =0+11,develop 8x4 =0+10,=0+500");
    Settings settings = mixed_settings();
    rig.renderer.device().set_tuning({{{"develop", {Size{8, 4}}}}});
    const KernelSetup pinned = setup_in_use(rig.renderer, settings, size);
    EXPECT_EQ(race(settings, pinned).verdict(), "No difference (within 1%)");
    rig.renderer.device().set_tuning({{{"develop", {Size{4, 8}}}}});
    const RaceResult result = race(settings, pinned);
    EXPECT_EQ(result.verdict(), "1.10 times as slow (1.10 to 1.10)");
    EXPECT_THAT(result.changes, ElementsAre("develop: 4x8 against 8x4"));
    EXPECT_EQ(result.picture.value().sentence(), "The picture is the same.");
}

TEST_F(Baseline, AnEarlierVersionOfAUsersKernelRunsOnceARoundEvenInBands) {
    layer.set("CLOCK", "own=0+20000,better=0+10000");
    const KernelSetup pinned = setup_in_use(rig.renderer, drawn_by(pixel_kernel("", "*out = 0.5f;")), size);
    std::string text = pixel_kernel("", "*out = pixel.y == 20 ? 0.75f : 0.5f;");
    const RaceResult result = race(drawn_by(text.replace(text.find("own"), 3, "better")), pinned, 1e-3);
    EXPECT_EQ(result.verdict(), "2.00 times as fast (2.00 to 2.00)");
    EXPECT_NEAR(result.ms, 1024 * 0.01, 1e-9);
    EXPECT_EQ(result.picture.value().sentence(), "32 pixels differ, by up to 0.25.");
}

TEST_F(Baseline, AnEarlierVersionOfOurKernelsRunsBesideTheEditedOne) {
    const Settings settings = mixed_settings();
    layer.set("CLOCK", "=0+10");
    const KernelSetup pinned = setup_in_use(rig.renderer, settings, size);
    KernelSources sources;
    std::string develop = sources.expand("develop.cl");
    sources.set("develop.cl", develop.insert(develop.rfind("WRITE_TARGET"), "if (ITEM.x != 7) "));
    rig.renderer.device().reload_kernels(sources);
    const RaceResult result = race(settings, pinned);
    EXPECT_THAT(result.changes, ElementsAre("develop: another version"));
    EXPECT_EQ(result.picture.value().beyond_tolerance, size.height);
    EXPECT_TRUE(rig.renderer.device().compute().kernels.sources() == sources);
}

}  // namespace
}  // namespace gnomon::test
