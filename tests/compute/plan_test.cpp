#include "engine/compute/plan.h"

#include <gmock/gmock.h>

#include <random>

#include "engine/compute/occupancy.h"
#include "engine/compute/pace.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const Limits gpu{.kernel = "trace_shadows",
                 .device = "Card",
                 .kernel_group_items = 1024,
                 .device_group_items = 1024,
                 .group_sides = {1024, 1024, 64},
                 .preferred_multiple = 32,
                 .device_local_bytes = uint64_t{48} * 1024};

class Planner : public testing::Test {
protected:
    uint32_t up_to(uint32_t limit) { return 1 + static_cast<uint32_t>(random_() % limit); }

    static std::string refusal(const Work& work, const Limits& limits = gpu) {
        return plan_launch(work, limits).refusal.value_or(Refusal{"none"}).reason;
    }

private:
    std::mt19937 random_{1};
};

TEST_F(Planner, PadsToWholeGroupsAndCountsWhatIsIdle) {
    const Plan plan = plan_launch({.items = {1023, 769}, .group = {7, 9}, .local = {"the stack", 24, 4}}, gpu);
    EXPECT_EQ(plan.padded, (Size{1029, 774}));
    EXPECT_DOUBLE_EQ(plan.idle_fraction, 1 - 1023.0 * 769 / (1029 * 774));
    EXPECT_EQ(plan.local_bytes, 63 * 24 * 4);
}

TEST_F(Planner, PiecesAreWholeGroupsThatCoverTheWorkOnce) {
    for (int round = 0; round < 300; ++round) {
        const Size group{up_to(12), up_to(12)};
        const Size padded = plan_launch({{up_to(60), up_to(40)}, group}, gpu).padded;
        std::vector<int> visits(padded.area());
        Tile tile;
        // The allowance changes from one launch to the next, as the measured speed does.
        for (size_t limit = up_to(900); const auto next = next_tile(padded, group, tile, limit); limit = up_to(900)) {
            tile = *next;
            ASSERT_LE(tile.size.area(), std::max(limit, group.area()));
            ASSERT_EQ(tile.size.width % group.width + tile.size.height % group.height, 0);
            ASSERT_LE(tile.x + tile.size.width, padded.width);
            for (size_t i = 0; i < tile.size.area(); ++i) {
                ++visits.at((tile.y + i / tile.size.width) * padded.width + tile.x + i % tile.size.width);
            }
        }
        ASSERT_EQ(std::count(visits.begin(), visits.end(), 1), visits.size());
    }
}

TEST_F(Planner, ARefusalNamesTheLimitAndAShapeThatFits) {
    EXPECT_EQ(refusal({.items = {64, 64}, .group = {32, 32}, .local = {"the stack", 24, 4}}),
              "trace_shadows cannot run 32x32 work-groups on Card: the stack needs 96 KiB of local memory (1024 items "
              "x 24 entries x 4 bytes) and the device has 48 KiB, so the limit is 512 items. 32x16 fits.");
    EXPECT_THAT(refusal({{64, 64}, {64, 32}}), AllOf(HasSubstr("device's limit is 1024"), HasSubstr("32x32 fits")));
    EXPECT_THAT(refusal({{64, 64}, {2048, 1}}), AllOf(HasSubstr("along x is 1024"), HasSubstr("1024x1 fits")));
    EXPECT_THAT(refusal({{64, 64}, {1, 1}, 65}), AllOf(HasSubstr("along z is 64"), HasSubstr("No work-group fits")));
    EXPECT_THAT(refusal({{64, 64}, {0, 8}}), HasSubstr("at least one item"));
    Limits hungry = gpu;
    hungry.kernel_group_items = 256;
    EXPECT_THAT(plan_launch({{64, 64}, {2048, 1}}, hungry).refusal.value().reason, HasSubstr("limit is 256"));
    EXPECT_THAT(refusal({{64, 64}, {32, 16}}, hungry),
                AllOf(HasSubstr("kernel's limit is 256"), HasSubstr("16x16 fits")));
}

TEST_F(Planner, RefusesExactlyWhatExceedsALimitAndItsAdviceAlwaysFits) {
    for (int round = 0; round < 2000; ++round) {
        Limits limits = gpu;
        limits.kernel_group_items = 3 + up_to(1021);
        limits.kernel_local_bytes = up_to(4096);
        Work work{{100, 100}, {up_to(up_to(90)), up_to(up_to(90))}, up_to(4), 1, {"the stack", up_to(64), 4}};
        const auto fits = [&] {
            const size_t items = work.group.area() * work.layers;
            return items > 0 && items <= limits.kernel_group_items &&
                   items * work.local.entries * 4 + limits.kernel_local_bytes <= limits.device_local_bytes;
        };
        const std::optional<Refusal> refused = plan_launch(work, limits).refusal;
        ASSERT_EQ(!refused, fits());
        const size_t named = refused ? std::stoul(refused->reason.substr(refused->reason.find("limit is ") + 9)) : 0;
        ASSERT_EQ(named / work.layers, refused ? max_items(work, limits) : 0) << "the panel shows another limit";
        if (refused) work.group = refused->nearest.value_or(Size{});
        ASSERT_TRUE(fits());
    }
}

TEST(Occupancy, FollowsTheTightestOfAUnitsLimits) {
    const std::string log =
        "ptxas info    : Compiling entry function 'other' for 'sm_90'\nptxas info    : Used 20 registers\n"
        "ptxas info    : Compiling entry function 'mine' for 'sm_90'\nptxas info    : Used 65 registers, 8 bytes smem";
    EXPECT_EQ(registers_in_log(log, "absent"), std::nullopt);
    Limits limits{.registers = registers_in_log(log, "mine"), .unit = unit_capacity_of({.nvidia_capability = 90})};
    // 65 registers are rounded up to 72, of which a scheduler's 16,384 give seven warps.
    EXPECT_THAT(occupancy_of(limits, 64, 0).value(), testing::FieldsAre(14, 28 / 64.0, "registers"));
    EXPECT_THAT(occupancy_of(limits, 64, 47 << 10).value(), testing::FieldsAre(4, 0.125, "local memory"));
    limits.registers = 20;
    EXPECT_THAT(occupancy_of(limits, 32, 0).value(), testing::FieldsAre(32, 0.5, "groups"));
    EXPECT_THAT(occupancy_of(limits, 768, 0).value(), testing::FieldsAre(2, 0.75, "items"));
    EXPECT_THAT(occupancy_of(limits, 21, 0).value(), testing::FieldsAre(32, 0.5, "groups"));
    EXPECT_THAT(occupancy_of(limits, 65, 0).value(), testing::FieldsAre(21, 63 / 64.0, "items"));
    EXPECT_FALSE(occupancy_of(gpu, 64, 0));
}

/// The time of each of `count` launches of as much work as the pace allows.
std::vector<double> launches(Pace& pace, double ms_per_work, int count) {
    std::vector<double> times;
    for (int i = 0; i < count; ++i) {
        times.push_back(pace.max_work() * ms_per_work);
        pace.finished(pace.max_work(), times.back());
    }
    return times;
}

TEST(Pace, StartsSmallAndSettlesUnder50msOnFastAndSlowDevices) {
    for (const double ms_per_work : {1e-7, 1e-4, 1e-2}) {
        Pace pace;
        const std::vector<double> times = launches(pace, ms_per_work, 20);
        EXPECT_THAT(times, testing::Each(testing::Lt(50)));
        EXPECT_NEAR(times.back(), Pace::target_ms, 1);
    }
}

TEST(Pace, RaisesItsCostEstimateAtOnceAndLowersItSlowly) {
    Pace pace;
    launches(pace, 1e-4, 20);
    EXPECT_NEAR(launches(pace, 1e-3, 2).back(), Pace::target_ms, 1);
    launches(pace, 1e-4, 1);
    EXPECT_LT(launches(pace, 1e-3, 1).back(), 50);
}

TEST(Pace, StaysBelowWhatTheDriverCutEvenInANewScene) {
    Pace pace;
    launches(pace, 1e-6, 20);
    pace.was_cut(1e6);
    pace.forget_speed();
    EXPECT_EQ(pace.max_work(), Pace().max_work());
    launches(pace, 1e-6, 20);
    EXPECT_LE(pace.max_work(), 1e6 / 2);
}

}  // namespace
}  // namespace gnomon::test
