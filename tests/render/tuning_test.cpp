#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/compute/device_choice.h"
#include "engine/render/session/render_session.h"
#include "engine/render/tuning/sweep.h"
#include "engine/render/tuning/tuning_store.h"
#include "engine/support/files.h"
#include "tests/layer/control.h"
#include "tests/render/rig.h"
#include "tests/support/variable.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

class TuningStore : public testing::Test {
protected:
    Scratch home;
    Variable variable{"XDG_CONFIG_HOME", home.path()};
    Device card{.name = "Card \"A\" \xFF", .driver = "1.0"};
    Tuning tuning{{{"trace_primary", {Size{4, 16}, Stack::local_memory, Walk::culling}},
                   {"shade", {.group = Size{33, 2}, .macros = {{"A", "(1, \"2\")"}}}}},
                  5};
};

TEST_F(TuningStore, EverySessionStartsWithWhatAnEarlierOneStored) {
    const Device device = choose_device(list_devices(), "");
    RenderSession(device, {}).store_tuning(tuning);
    EXPECT_EQ(RenderSession(device, {}).render_device().tuning(), tuning);
    EXPECT_EQ(RenderSession(device, {}, {.loads_tuning = false}).render_device().tuning(), Tuning{});
}

TEST_F(TuningStore, KeepsEachDeviceAndDriverApart) {
    const Device other{.name = "Other", .driver = "1.0"};
    const Tuning others{{{"shade", {Size{8, 8}}}}};
    EXPECT_EQ(load_tuning(card).warning + save_tuning(card, tuning) + save_tuning(other, others), "");
    EXPECT_EQ(load_tuning(card).tuning, tuning);
    EXPECT_EQ(load_tuning({.name = card.name, .driver = "1.1"}).tuning, Tuning{});
    save_tuning(card, {});
    EXPECT_EQ(load_tuning(card).tuning, Tuning{});
    EXPECT_EQ(load_tuning(other).tuning, others);
}

TEST_F(TuningStore, CopiesThatSaveAtOnceLoseNothingOfEachOther) {
    constexpr int each = 20;
    const auto device = [](int number) { return Device{.name = std::to_string(number)}; };
    const pid_t other = fork();
    for (int i = 0; i < each; ++i) save_tuning(device(2 * i + (other == 0 ? 1 : 0)), tuning);
    if (other == 0) _exit(0);
    waitpid(other, nullptr, 0);
    for (int i = 0; i < 2 * each; ++i) EXPECT_EQ(load_tuning(device(i)).tuning, tuning) << i;
}

TEST_F(TuningStore, ADamagedStoreIsSetAsideWholeWithAWarning) {
    const auto with_kernel = [](std::string_view kernel) {
        return fmt::format(R"({{"format":1,"devices":[{{"device":"a","driver":"b","kernels":{{"shade":{}}}}}]}})",
                           kernel);
    };
    int count = 0;
    for (const std::string& damaged :
         std::vector<std::string>{R"({"format":1,"devi)", "", "[]", "\xFF\xFE", R"({"format":1,"devices":7})",
                                  with_kernel(R"({"group":[0,8]})"), with_kernel(R"({"group":[-4,8]})"),
                                  with_kernel(R"({"group":"8x8"})"), with_kernel(R"({"stack":"heap"})")}) {
        home.write("gnomon/tuning.json", damaged);
        const std::string aside = ++count == 1 ? "tuning.json.damaged" : fmt::format("tuning.json.damaged-{}", count);
        EXPECT_THAT(load_tuning(card).warning, HasSubstr("set aside as " + aside)) << damaged;
        EXPECT_EQ(read_file(home / "gnomon" / aside), damaged);
        EXPECT_EQ(load_tuning(card).warning, "");
    }
}

TEST_F(TuningStore, AStoreFromANewerVersionIsLeftAlone) {
    const std::string newer = R"({"format":2,"cards":{}})";
    home.write("gnomon/tuning.json", newer);
    EXPECT_THAT(load_tuning(card).warning, HasSubstr("newer"));
    EXPECT_THAT(error_of([&] { save_tuning(card, tuning); }), HasSubstr("newer"));
    EXPECT_EQ(read_file(tuning_file()), newer);
}

TEST(Tuning, FillsOnlyWhatIsLeftOpenAndGivesWayIfItCannotRun) {
    Rig rig(mixed_scene());
    Settings settings = mixed_settings();
    const auto group = [&] { return rig.renderer.passes(settings, {64, 64}).front().group; };
    const Size untuned = group();
    rig.renderer.device().set_tuning({{{"trace_primary", {Size{5, 7}}}}});
    EXPECT_EQ(group(), (Size{5, 7}));
    settings.launch.every_kernel.group = Size{3, 3};
    EXPECT_EQ(group(), (Size{3, 3}));
    settings.launch = {.ignores_tuning = true};
    EXPECT_EQ(group(), untuned);
    settings.launch = {};
    rig.renderer.device().set_tuning({{{"trace_primary", {Size{5000, 5000}}}}, 1000});
    EXPECT_EQ(rig.renderer.device().traversal_for({}), Traversal::exhaustive);
    settings.launch.traversal = Traversal::bvh;
    EXPECT_EQ(group(), untuned);
}

TEST(Sweep, TimesAreUnsteadyWhenTheKernelsThatCountVary) {
    const Trial steady{.ms = {10, 10.2, 10.4, 10.6, 90}};
    const Trial varying{.ms = {6, 8, 10, 12, 14}};
    const Trial brief{.ms = {0.01, 0.02, 0.04, 0.08, 0.16}};
    const Trial refused{.refusal = "too large"};
    EXPECT_FALSE(are_unsteady(std::vector{refused}));
    EXPECT_FALSE(are_unsteady(std::vector{steady, brief, refused}));
    EXPECT_TRUE(are_unsteady(std::vector{steady, varying, refused}));
}

TEST(Sweep, NoiseAloneHardlyEverWinsAndARealGainDoes) {
    std::mt19937 random(1);
    const auto runs = [&](double ms, double noise) {
        std::vector<double> times(15);
        for (double& time : times) time = ms + std::exponential_distribution(1 / noise)(random);
        return times;
    };
    int lucky = 0;
    int earned = 0;
    int trifling = 0;
    for (int round = 0; round < 1000; ++round) {
        lucky += wins_beyond_noise(runs(1, 0.5), runs(1, 0.5)) ? 1 : 0;
        earned += wins_beyond_noise(runs(0.9, 0.02), runs(1, 0.02)) ? 1 : 0;
        trifling += wins_beyond_noise(runs(0.99, 1e-4), runs(1, 1e-4)) ? 1 : 0;
    }
    EXPECT_LT(lucky, 10);
    EXPECT_GT(earned, 990);
    EXPECT_EQ(trifling, 0);
}

TEST(Sweep, AMacroIsSweptWithTheShapesAndItsWinnerHoldsWhileItIsOffered) {
    const Variable small("POCL_MAX_WORK_GROUP_SIZE", "32");
    KernelSources sources;
    std::string develop = sources.expand("develop.cl");
    develop.replace(develop.rfind("WRITE_TARGET"), 0, "for (volatile int i = 0; i < DAWDLE; ++i) {}\nif (DAWDLE != 1)");
    sources.set("develop.cl", develop);
    Rig rig(mixed_scene(), sources);
    KernelLibrary& kernels = rig.renderer.device().compute().kernels;
    kernels.set_macros({{"DAWDLE", {"3000", "1", "2", "}"}}});

    Sweep sweep(rig.renderer, mixed_settings(), {24, 16}, {.repeats = 1});
    while (sweep.step()) continue;
    for (const Trial& trial : sweep.trials()) {
        ASSERT_EQ(trial.choice.macros.size(), trial.kernel == "develop" ? 1 : 0);
        if (trial.kernel != "develop" || trial.choice.group.value().area() > 32) continue;
        EXPECT_EQ(trial.differs, trial.label == "DAWDLE=1");
        EXPECT_EQ(trial.refusal.find("does not compile") != std::string::npos, trial.label == "DAWDLE=}");
    }
    rig.renderer.device().set_tuning(sweep.winners({}));
    const auto macros = [&] { return rig.renderer.passes(mixed_settings(), {24, 16}).back().macros; };
    EXPECT_EQ(macros(), (Macros{{"DAWDLE", "2"}}));
    kernels.set_macros({{"DAWDLE", {"3000"}}});
    EXPECT_EQ(macros(), Macros());
}

TEST(Sweep, RejectsTheSettingsWhosePictureDiffersAndPicksTheFastestOfTheRest) {
    const Layer layer({{"SMALL", "1"}});
    // In groups that are 4 wide, this kernel skips its work, and so is by far the fastest.
    KernelSources sources;
    std::string primary = sources.expand("trace_primary.cl");
    primary.replace(primary.rfind("!lies_within"), 0, "get_local_size(0) == 4 || ");
    sources.set("trace_primary.cl", primary);
    Rig rig(mixed_scene(), sources);

    Sweep sweep(rig.renderer, mixed_settings(), {24, 16}, {.extra_shapes = {{5, 3}}, .repeats = 2});
    for (double progress = 0; sweep.step(); progress = sweep.progress()) ASSERT_GE(sweep.progress(), progress - 1e-2);
    EXPECT_EQ(sweep.progress(), 1);

    const Tuning winners = sweep.winners({});
    int extra = 0;
    for (const Trial& trial : sweep.trials()) {
        const Size group = trial.choice.group.value_or(Size{});
        SCOPED_TRACE(fmt::format("{} {}x{} {}", trial.kernel, group.width, group.height, trial.label));
        extra += group == Size{5, 3} && trial.usable() ? 1 : 0;
        EXPECT_TRUE(group.area() <= 512 || trial.refusal.find("limit") != std::string::npos);
        if (!trial.refusal.empty()) continue;
        ASSERT_EQ(trial.differs, trial.kernel == "trace_primary" && group.width == 4);
        if (trial.differs) continue;
        EXPECT_GE(trial.ms.size(), 2);
        EXPECT_GE(trial.median_ms(), sweep.best(trial.kernel)->median_ms());
        const Trial* chosen = sweep.chosen(trial.kernel);
        ASSERT_EQ(winners.kernels.contains(trial.kernel), chosen != sweep.untuned(trial.kernel));
        EXPECT_TRUE(chosen == sweep.untuned(trial.kernel) || winners.kernels.at(trial.kernel) == chosen->choice);
    }
    EXPECT_GE(extra, 6);
    EXPECT_TRUE(sweep.best("trace_primary")->usable());
}

}  // namespace
}  // namespace gnomon::test
