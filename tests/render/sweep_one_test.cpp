// Sweeping one kernel, ours or a user's.
#include <gmock/gmock.h>

#include "engine/compute/device_choice.h"
#include "engine/render/session/render_session.h"
#include "engine/render/tuning/sweep.h"
#include "engine/render/tuning/trial_order.h"
#include "engine/render/tuning/tuning_store.h"
#include "tests/layer/control.h"
#include "tests/support/variable.h"
#include "tests/user_kernel/drawing.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

const Trial& cell_of(const Sweep& sweep, Size shape) {
    const auto found = std::find_if(sweep.trials().begin(), sweep.trials().end(),
                                    [&](const Trial& trial) { return trial.shape() == shape; });
    if (found == sweep.trials().end()) fail("there is no trial of {}x{}", shape.width, shape.height);
    return *found;
}

/// Work-groups have at most 32 items, of which there are few.
class OneKernel : public testing::Test {
protected:
    static constexpr Size size{32, 32};

    Sweep& swept(const Settings& settings, SweepConfig config) {
        sweep.emplace(rig.renderer, settings, size, std::move(config));
        while (sweep->step()) continue;
        return *sweep;
    }

    Variable small{"POCL_MAX_WORK_GROUP_SIZE", "32"};
    Layer layer;
    Rig rig{mixed_scene()};
    std::optional<Sweep> sweep;
};

TEST_F(OneKernel, IsLaunchedAloneOnInputsThatAreMadeAgainOnlyIfTheyWereOverwritten) {
    layer.set("CLOCK", "shade 4x8 =0+16000,shade=0+48000");
    FrameTimer timer(rig.renderer, mixed_settings());
    const std::vector<Entrant> entrants{LaunchSettings{{{"shade", {Size{4, 8}}}}},
                                        LaunchSettings{{{"shade", {Size{8, 4}}}}}};
    const auto launches = [&] {
        const uint64_t before = rig.renderer.device().launch_count();
        EXPECT_THAT(timer.time_each(entrants, size, {0, size.height}, "shade"),
                    testing::ElementsAre(KernelTimes{{"shade", 1.024}}, KernelTimes{{"shade", 3.072}}));
        return rig.renderer.device().launch_count() - before;
    };
    EXPECT_EQ(launches(), 4 + 2);
    EXPECT_EQ(launches(), 2);
    rig.render(mixed_settings(), {8, 8});
    EXPECT_EQ(launches(), 4 + 2);
}

TEST_F(OneKernel, GetsTimesWhereItCanRunAndFewOfThemWhereItIsHopeless) {
    layer.set("CLOCK", "develop 4x8 =0+10,develop 8x4 =0+11,develop=0+30,=0+0");
    const Sweep& done = swept(mixed_settings(), {.extra_shapes = {{5, 3}}, .kernel = "develop"});
    for (const Trial& trial : done.trials()) {
        SCOPED_TRACE(choice_text(trial.choice));
        EXPECT_EQ(trial.kernel, "develop");
        const bool is_close = trial.shape() == Size{4, 8} || trial.shape() == Size{8, 4};
        const size_t runs = is_close || &trial == done.untuned("develop") ? 5 : 1;
        EXPECT_EQ(trial.ms.size(), trial.shape().area() > 32 ? 0 : runs);
        EXPECT_EQ(trial.refusal.find(" is 32") != std::string::npos, trial.shape().area() > 32);
        EXPECT_EQ(trial.reasons.empty(), trial.shape().area() > 32);
    }
    // 35 x 33 work-items cover 32 x 32 pixels.
    EXPECT_EQ(cell_of(done, {5, 3}).reasons.at(0).kind, ReasonKind::padding);
    EXPECT_NEAR(cell_of(done, {5, 3}).reasons.at(0).share, 1 - 1024.0 / (35 * 33), 1e-9);
    EXPECT_EQ(done.winners({}), (Tuning{{{"develop", {Size{4, 8}}}}}));
    EXPECT_THAT(error_of([&] { swept(mixed_settings(), {.kernel = "shader"}); }), HasSubstr("trace_shadows, shade"));
}

TEST_F(OneKernel, AUsersPictureMayDifferWithinTheToleranceButIsNeverFaulty) {
    const Settings settings = drawn_by(pixel_kernel("", R"(
        const uint width = get_local_size(0);
        if (width == 1 && pixel.x == 3 && pixel.y == 5) return;
        *out = (float4)(width == 2 ? NAN : width == 16 ? 0.5078125f : 0.5f, width == 32 ? 1100 : 1000, 0, 1);)"));
    const auto passing = [&](float tolerance) {
        std::set<uint32_t> widths;
        for (const Trial& trial :
             swept(settings, {.repeats = 1, .kernel = "own", .tolerance = tolerance, .has_finals = false}).trials()) {
            if (trial.usable()) widths.insert(trial.shape().width);
        }
        return widths;
    };
    EXPECT_THAT(passing(0), testing::ElementsAre(4, 8));
    EXPECT_EQ(cell_of(*sweep, {16, 2}).why_unusable(), "1024 pixels differ, by up to 0.0079.");
    EXPECT_THAT(passing(0.0079F), testing::ElementsAre(4, 8, 16));
    EXPECT_THAT(passing(1e6), testing::ElementsAre(4, 8, 16, 32));
    EXPECT_NEAR(cell_of(*sweep, {32, 1}).difference.largest, 0.1, 1e-6);
    EXPECT_EQ(cell_of(*sweep, {1, 32}).difference.faulty, 1);
    EXPECT_EQ(cell_of(*sweep, {2, 16}).difference.faulty, size.area());
}

TEST(SweepOrder, StartsNearTheDefaultAndSkipsOnlyWhatMustFailToo) {
    const KernelChoice good{Size{8, 8}, Stack::private_memory};
    const auto distance = [&](Size shape, Stack stack = Stack::private_memory) {
        return distance_between({shape, stack}, good);
    };
    EXPECT_EQ(distance({8, 8}), 0);
    EXPECT_LT(distance({16, 8}), distance({1, 128}));
    EXPECT_LT(distance({16, 8}), distance({32, 32}));
    EXPECT_LT(distance({16, 8}), distance({8, 8}, Stack::local_memory));

    const auto fails = [](Size shape, Size failed, const Finding& fault) {
        return must_fail_too({"k", {shape}}, {"k", {failed}}, fault, {96, 64});
    };
    EXPECT_TRUE(fails({32, 8}, {16, 8}, {}));
    EXPECT_FALSE(fails({64, 4}, {16, 8}, {}));
    const Finding past_the_picture{.access = StrayAccess{"image"}};
    EXPECT_TRUE(fails({128, 1}, {64, 2}, past_the_picture));
    EXPECT_FALSE(fails({32, 8}, {20, 4}, past_the_picture)) << "it has no padding";
}

TEST(CrashingKernel, ItsCellsAreMarkedAndTheSweepGoesOnInANewSession) {
    const Variable small("POCL_MAX_WORK_GROUP_SIZE", "128");
    // The default of 8x8 fails too, so another shape has to draw the reference.
    const Settings settings =
        drawn_by(pixel_kernel("", "*out = (float4)(1); if (get_local_id(0) >= 4) image[size.x * size.y + 4096] = 0;"));
    const Device device = choose_device(list_devices(), "");
    std::unique_ptr<RenderSession> session;
    std::optional<Sweep> sweep;
    size_t crashes = 0;
    for (bool is_over = false; !is_over;) {
        session = std::make_unique<RenderSession>(device, Scene(),
                                                  SessionConfig{.loads_tuning = false, .isolation = Isolation()});
        if (sweep) sweep->resume(session->renderer());
        if (!sweep)
            sweep.emplace(session->renderer(), settings, Size{64, 64}, SweepConfig{.repeats = 1, .kernel = "own"});
        try {
            while (sweep->step()) continue;
            is_over = true;
        } catch (const KernelFault&) {
            ++crashes;
        }
    }
    size_t launched_faults = 0;
    for (const Trial& trial : sweep->trials()) {
        if (trial.shape().area() > 128) continue;
        EXPECT_EQ(trial.usable(), trial.shape().width <= 4) << choice_text(trial.choice);
        EXPECT_EQ(trial.fault.find("image") != std::string::npos, trial.shape().width > 4);
        launched_faults += !trial.fault.empty() && !trial.is_presumed ? 1 : 0;
    }
    EXPECT_EQ(launched_faults, crashes);
    EXPECT_TRUE(cell_of(*sweep, {16, 8}).is_presumed);
    EXPECT_EQ(cell_of(*sweep, {16, 16}).fault, "") << "it is refused";
    EXPECT_LE(sweep->winners({}).kernels.begin()->second.group.value().width, 4);
}

TEST(StoredWinner, OfAUsersKernelIsForItsOwnFileAlone) {
    const Scratch home;
    const Variable variable("XDG_CONFIG_HOME", home.path().string());
    const Device device = choose_device(list_devices(), "");
    const auto pass_of = [&](RenderSession& session, const std::filesystem::path& file) {
        Settings settings{.view = View::kernel};
        settings.kernel.source = read_user_kernel(file);
        return session.renderer().passes(settings, {8, 8}).front();
    };
    const std::filesystem::path mine = home.write("m\xFFne/own.cl", pixel_kernel("", "*out = 1;"));
    const std::filesystem::path theirs = home.write("theirs/own.cl", pixel_kernel("", "*out = 1;"));
    RenderSession first(device, {});
    first.store_tuning({{{pass_of(first, mine).stored_name, {Size{5, 3}}}}});
    RenderSession second(device, {});
    EXPECT_EQ(pass_of(second, theirs.parent_path() / ".." / "m\xFFne/own.cl").group, (Size{5, 3}));
    EXPECT_EQ(pass_of(second, theirs).group, (Size{8, 8}));
}

TEST(Walks, ThePlannerSaysWhyItTakesAnotherThanWasWanted) {
    Rig rig(mixed_scene());
    const auto why = [&](const KernelChoice& choice) {
        Settings settings = mixed_settings();
        settings.launch.every_kernel = choice;
        return why_not_wanted_walk(rig.renderer.passes(settings, {8, 8}).front());
    };
    EXPECT_EQ(why({}), "");
    EXPECT_THAT(why({.stack = Stack::local_memory}), HasSubstr("private stack"));
    EXPECT_EQ(why({.stack = Stack::local_memory, .walk = TraversalMethod::plain}), "");
    EXPECT_THAT(why({.walk = TraversalMethod::refilling}), HasSubstr("no refilling walk"));
}

}  // namespace
}  // namespace gnomon::test
