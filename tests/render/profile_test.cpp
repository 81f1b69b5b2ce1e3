#include <gmock/gmock.h>

#include <numeric>

#include "engine/compute/lane_counts.h"
#include "engine/compute/occupancy.h"
#include "engine/render/profile/profiler.h"
#include "engine/render/profile/reasons.h"
#include "engine/render/tuning/frame_timer.h"
#include "engine/support/files.h"
#include "tests/user_kernel/drawing.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

const Device h100{.kind = DeviceKind::gpu, .compute_units = 132, .nvidia_capability = 90};

PassReport planned(Size picture, Size group, uint32_t registers = 32, uint64_t local_bytes = 0) {
    const Limits limits{.kernel_group_items = 1024,
                        .device_group_items = 1024,
                        .group_sides = {1024, 1024, 64},
                        .preferred_multiple = 32,
                        .kernel_local_bytes = local_bytes,
                        .device_local_bytes = 48 << 10,
                        .registers = registers,
                        .unit = unit_capacity_of(h100)};
    return {.group = group, .limits = limits, .plan = plan_launch({picture, group}, limits)};
}

auto is_reason(ReasonKind kind, const std::string& words) {
    return testing::FieldsAre(kind, testing::_, HasSubstr(words));
}

TEST(Reasons, AShapeWithOneFaultGetsThatFirstAndASoundOneSaysSo) {
    const Size hd{1920, 1080};
    const auto first = [](const PassReport& pass) { return reasons_for(pass, h100).at(0); };
    EXPECT_EQ(first(planned(hd, {16, 8})).kind, ReasonKind::none);
    EXPECT_THAT(first(planned({1100, 1080}, {1024, 1})), is_reason(ReasonKind::padding, "46% of the work-items"));
    EXPECT_THAT(first(planned(hd, {7, 3})), is_reason(ReasonKind::partial_sub_group, "leaves 34% of them empty"));
    EXPECT_DOUBLE_EQ(first(planned(hd, {6, 6})).share, 28 / 64.0);
    EXPECT_THAT(first(planned(hd, {8, 8}, 32, 44 << 10)), is_reason(ReasonKind::occupancy, "44 KiB of local memory"));
    EXPECT_THAT(first(planned(hd, {8, 8}, 200)), is_reason(ReasonKind::occupancy, "200 registers"));
    EXPECT_THAT(first(planned(hd, {32, 1})), is_reason(ReasonKind::occupancy, "Use larger groups"));
    EXPECT_THAT(first(planned({64, 64}, {16, 16})), is_reason(ReasonKind::few_groups, "has 16 groups"));
    EXPECT_THAT(reasons_for(planned(hd, {64, 64}), h100), testing::IsEmpty());
}

TEST(Reasons, AProcessorHasNoLanesButPaysForTinyGroups) {
    const Device cpu{.kind = DeviceKind::cpu, .compute_units = 4};
    PassReport pass = planned({700, 300}, {7, 3});
    pass.limits.unit.reset();
    EXPECT_EQ(reasons_for(pass, cpu).at(0).kind, ReasonKind::none);
    pass.group = {1, 1};
    EXPECT_EQ(reasons_for(pass, cpu).at(0).kind, ReasonKind::small_groups);
}

TEST(Reasons, ATailCostsItsIdleTimeAndNamesItsPixels) {
    // Four units each run ten groups of 1 ms, but the very last takes 31.
    std::vector<GroupTime> times;
    for (uint32_t i = 0; i < 40; ++i) {
        const uint32_t round = i / 4;
        const auto start = static_cast<float>(100 + round);
        times.push_back({i % 8 * 8, i / 8 * 8, i % 4, start, start + (i == 39 ? 31.0F : 1.0F)});
    }
    LaunchProfile profile{.picture = {64, 40}, .group = {8, 8}, .has_clock = true};
    profile.add_launch(times);
    EXPECT_EQ(profile.span(), 40);
    EXPECT_EQ(profile.slots, 1);
    PassReport pass = planned(profile.picture, profile.group);
    pass.limits.unit.reset();
    const std::vector<Reason> reasons = reasons_for(pass, {.kind = DeviceKind::cpu, .compute_units = 4}, &profile);
    ASSERT_THAT(reasons, testing::ElementsAre(is_reason(ReasonKind::tail, "last 1 of 40 groups")));
    EXPECT_THAT(reasons[0].sentence, HasSubstr("at pixel 60, 36,"));
    EXPECT_DOUBLE_EQ(reasons[0].share, 30 * 0.75 / 40);
}

TEST(LaneCounts, EachBasicBlockAddsItsLengthAndAShortBranchCountsAsPredicated) {
    const std::string ptx =
        ".entry k()\n{\n\t.reg .u32 gnomon_issued, gnomon_executed;\n\tsetp.eq.u32 %p1, %r1, 0;\n\t@%p1 bra $A;\n"
        "\tadd.u32 %r1, %r1, 1;\n$A:\n\t.pragma \"nounroll\";\n\tmov.u32 %r2, 0;\n\tdiv.rn.f32 %f1,\n%f1,\n%f2;\n"
        "\t@%p1 bra $A; // again\n\tret;\n}\n.func f()\n{\n\tret;\n}\n";
    ASSERT_TRUE(asks_for_lane_counts(ptx));
    const std::string counted = with_lane_counts(ptx);
    const std::string_view sum = "gnomon_executed, gnomon_executed, ";
    std::vector<int> lengths;
    for (size_t at = counted.find(sum); at != std::string::npos; at = counted.find(sum, at + 1))
        lengths.push_back(std::stoi(counted.substr(at + sum.size())));
    EXPECT_THAT(lengths, testing::ElementsAre(3, 9, 1));
}

struct Measured {
    PassReport pass;
    LaunchProfile profile;
};

Measured measure(Rig& rig, const Settings& settings, Size size, std::string_view kernel) {
    FrameTimer timer(rig.renderer, settings);
    timer.draw_reference(settings.launch, size, {0, size.height});
    for (const PassReport& pass : timer.passes(settings.launch, size)) {
        if (pass.name != kernel) continue;
        const auto draw_same = [&] {
            timer.draw_to_compare(settings.launch, size, {0, size.height});
            EXPECT_TRUE(timer.compare(0).passes()) << "the hooks changed the picture";
        };
        return {pass, profile_pass(rig.renderer.device(), pass, size, draw_same, {1, true})};
    }
    throw std::runtime_error("the frame has no such pass");
}

TEST(Profile, EveryGroupOfAUsersKernelIsTimedAndEveryLoopTripCounted) {
    Rig rig(scene_of({}));
    Settings settings = drawn_by(
        "#define LEAVE_UNLESS(c) if (!(c)) return\n"
        "float spin(uint n) {\n float v = 0;\n#if 0\n while (v) {\n#elif 1\n for (;;) { if (n-- == 0) break;\n#else\n"
        "while (n--) {\n#endif\n v += n; }\n return v; }\n"
        "float twice(uint n) { return spin(n) + spin(n); }\n" +
        pixel_kernel("",
                     "*out = 0; LEAVE_UNLESS(pixel.y != 5); for (uint i = 0; i < pixel.y; ++i) *out += 1; "
                     "*out += twice(pixel.x);"));
    settings.launch.every_kernel.group = {7, 3};
    const Size size{30, 20};
    const LaunchProfile profile = measure(rig, settings, size, "own").profile;
    for (uint32_t i = 0; i < size.area(); ++i)
        ASSERT_EQ(profile.steps.at(i), i / 30 == 5 ? 0 : i / 30 + 2 * (i % 30 + 1)) << i;
    EXPECT_FLOAT_EQ(profile.imbalance_of(profile.groups.at(0)), 1 - 9 / 16.0F);

    ASSERT_EQ(profile.groups.size(), 5 * 7);
    EXPECT_FLOAT_EQ(profile.groups.back().inside, 2 * 2 / 21.0F);
    EXPECT_FALSE(profile.active_lanes);
    if (!profile.has_clock) GTEST_SKIP() << "this processor has no clock for kernels";
    for (const GroupTime& time : profile.groups) EXPECT_GT(time.duration(), 0);
    EXPECT_EQ(profile.slots, 1) << "a thread runs one group at a time";
    EXPECT_LE(profile.units, rig.context.device().compute_units);
}

TEST(Profile, TheStepsAreThoseOfTheChosenKernelInItsOwnShape) {
    Rig rig(scene_of({floor_mesh(1)}));
    Settings settings = sunlit({{0, 4, 0.1}, {0, 0, 0}, {0, 1, 0}}, {0, 1, 0}, View::shaded);
    settings.launch.kernels["trace_shadows"] = {Size{7, 3}, {}, TraversalMethod::plain};
    const Size size{40, 30};
    const LaunchProfile profile = measure(rig, settings, size, "trace_shadows").profile;
    EXPECT_EQ(profile.group, (Size{7, 3}));
    EXPECT_EQ(profile.groups.size(), 6 * 10);
    // Only a pixel that sees the floor casts a shadow ray.
    settings.view = View::depth;
    const std::vector<float> depths = rig.render(settings, size);
    ASSERT_FALSE(std::isfinite(depths[0]));
    size_t rays = 0;
    for (size_t i = size.width; i + size.width < size.area(); ++i) {
        const auto sees_floor = [&](size_t pixel) { return std::isfinite(depths[pixel]); };
        // The frame's rays are jittered, so a pixel on the floor's edge may go either way.
        if (sees_floor(i - 1) != sees_floor(i + 1) || sees_floor(i - size.width) != sees_floor(i + size.width))
            continue;
        EXPECT_EQ(profile.steps[i] > profile.steps[0], sees_floor(i)) << i;
        rays += sees_floor(i) ? 1 : 0;
    }
    EXPECT_GT(rays, 100);
}

TEST(Profile, AUsersKernelThatTracesTheSceneTakesTheHooksToo) {
    Rig rig(mixed_scene());
    const LaunchProfile profile =
        measure(rig, drawn_by(read_file(GNOMON_EXAMPLES "/occlusion.cl")), {16, 16}, "occlusion").profile;
    EXPECT_EQ(profile.failure, "");
    EXPECT_EQ(profile.groups.size(), 4);
    EXPECT_THAT(profile.steps, testing::AllOf(testing::SizeIs(256), testing::Each(testing::Gt(0))));
}

TEST(Profile, WithoutAClockTheStepsTellWaitingLanesAndTheManualsTail) {
    Rig rig(scene_of({}), {}, DeviceKind::gpu);
    Device device = rig.context.device();
    const Size size{128, 96};
    const auto [pass, uneven] = measure(
        rig, drawn_by(pixel_kernel("", "*out = 0; for (int i = 0; pixel.x % 4 == 0 && i < 396; ++i) *out += 1;")), size,
        "own");
    EXPECT_FALSE(uneven.has_clock);
    EXPECT_NEAR(uneven.active_lanes.value_or(0), (400 + 3 * 4) / 1600.0, 1e-9);
    device.compute_units = 1;
    EXPECT_EQ(reasons_for(pass, device, &uneven).at(0).kind, ReasonKind::divergence);

    std::string source = read_file(GNOMON_EXAMPLES "/planet.cl");
    const Measured slow = measure(rig, drawn_by(source), {96, 48}, "planet");
    EXPECT_EQ(reasons_for(slow.pass, device, &slow.profile).at(0).kind, ReasonKind::tail);
    for (const GroupTime& time : slow.profile.groups) {
        const double from_planet = glm::distance(dvec2(time.x + 4, time.y + 4), dvec2(0.65 * 96, 0.55 * 48));
        EXPECT_TRUE(!time.is_in_tail || from_planet < 12) << from_planet;
    }
    const std::string_view line = "depth += 0.001f;";
    source.replace(source.find(line), line.size(), "depth += gap;");
    EXPECT_LT(2 * measure(rig, drawn_by(source), {96, 48}, "planet").profile.span(), slow.profile.span());
}

}  // namespace
}  // namespace gnomon::test
