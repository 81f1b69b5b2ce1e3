#include <gmock/gmock.h>

#include <thread>

#include "engine/compute/device_choice.h"
#include "engine/render/session/render_session.h"
#include "engine/render/tuning/statistics.h"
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
    Variable variable{"XDG_CONFIG_HOME", home.path().string()};
    Device card{.name = "Card \"A\" \xFF", .driver = "1.0"};
    Tuning tuning{{{"trace_primary", {Size{4, 16}, Stack::local_memory, TraversalMethod::culling}},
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
    EXPECT_EQ(load_tuning(card).warning + save_tuning(card, {}, tuning) + save_tuning(other, {}, others), "");
    EXPECT_EQ(load_tuning(card).tuning, tuning);
    EXPECT_EQ(load_tuning({.name = card.name, .driver = "1.1"}).tuning, Tuning{});
    forget_tuning(card);
    EXPECT_EQ(load_tuning(card).tuning, Tuning{});
    EXPECT_EQ(load_tuning(other).tuning, others);
}

TEST_F(TuningStore, CopiesThatSaveAtOnceKeepEachOthersDevices) {
    constexpr int each = 20;
    const auto device = [](int number) { return Device{.name = std::to_string(number)}; };
    const auto save_from = [&](int first) {
        for (int i = 0; i < each; ++i) save_tuning(device(first + 2 * i), {}, tuning);
    };
    // Threads share nothing here but the lock on the folder, as processes do.
    std::thread other(save_from, 1);
    save_from(0);
    other.join();
    for (int i = 0; i < 2 * each; ++i) EXPECT_EQ(load_tuning(device(i)).tuning, tuning) << i;
}

TEST_F(TuningStore, TwoTunesOfOneDeviceEachWriteOnlyWhatTheyChanged) {
    const Device device = choose_device(list_devices(), "");
    const KernelChoice old{Size{8, 8}};
    const KernelChoice ours{Size{4, 8}};
    const KernelChoice theirs{Size{16, 2}};
    save_tuning(device, {}, {{{"kept", old}, {"changed", old}, {"dropped", old}, {"contested", old}}, 4});
    RenderSession first(device, {});
    RenderSession second(device, {});
    first.store_tuning({{{"kept", old}, {"changed", theirs}, {"dropped", old}, {"contested", theirs}}, 30});
    second.store_tuning({{{"kept", old}, {"changed", old}, {"added", ours}}, 9});
    EXPECT_EQ(load_tuning(device).tuning,
              (Tuning{{{"kept", old}, {"changed", theirs}, {"contested", theirs}, {"added", ours}}, 30}));
}

TEST_F(TuningStore, FilesOfEarlierVersionsOpenWholeAndSurviveASave) {
    const Device device{.name = "Card", .driver = "1.0"};
    const auto expect_opens = [&](const char* file, Tuning expected) {
        home.write("gnomon/tuning.json", file);
        EXPECT_EQ(load_tuning(device).warning, "");
        EXPECT_EQ(load_tuning(device).tuning, expected);
        save_tuning(device, {}, {{{"reproject", {Size{8, 8}}}}});
        expected.kernels["reproject"] = {Size{8, 8}};
        EXPECT_EQ(load_tuning(device).tuning, expected);
    };
    // Format 1 as it was first written.
    expect_opens(R"({"devices": [{"device": "Card", "driver": "1.0", "exhaustive_up_to": 12, "kernels": {
                         "shade": {"group": [64, 2]},
                         "trace_primary": {"group": [4, 16], "stack": "local", "walk": "culling"},
                         "extend_paths": {"group": [128, 1], "stack": "private", "walk": "refilling"}}}],
                     "format": 1})",
                 {{{"shade", {Size{64, 2}}},
                   {"trace_primary", {Size{4, 16}, Stack::local_memory, TraversalMethod::culling}},
                   {"extend_paths", {Size{128, 1}, Stack::private_memory, TraversalMethod::refilling}}},
                  12});
    // Format 1 since it gained beams and macros.
    expect_opens(R"({"devices": [{"device": "Card", "driver": "1.0", "exhaustive_up_to": 0, "kernels": {
                         "develop": {"defines": {"UNROLL": "4"}, "group": [32, 1]},
                         "trace_primary": {"group": [8, 8], "stack": "private", "walk": "beam"}}}],
                     "format": 1})",
                 {{{"develop", {.group = Size{32, 1}, .macros = {{"UNROLL", "4"}}}},
                   {"trace_primary", {Size{8, 8}, Stack::private_memory, TraversalMethod::beam}}}});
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
    EXPECT_THAT(error_of([&] { save_tuning(card, {}, tuning); }), HasSubstr("newer"));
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

TEST(Finals, NoiseAloneHardlyEverWinsAndARealGainDoesUnderAChangingLoad) {
    std::mt19937 random(1);
    const auto wins = [&](double ms, double noise) {
        int count = 0;
        for (int race = 0; race < 1000; ++race) {
            std::vector<double> challenger;
            std::vector<double> incumbent;
            for (int round = 0; round < 15; ++round) {
                const double load = std::uniform_real_distribution(1.0, 4.0)(random);
                challenger.push_back(load * (ms + std::exponential_distribution(1 / noise)(random)));
                incumbent.push_back(load * (1 + std::exponential_distribution(1 / noise)(random)));
            }
            count += wins_beyond_noise(challenger, incumbent, worthwhile_gain) ? 1 : 0;
        }
        return count;
    };
    EXPECT_LT(wins(1, 0.5), 10);
    EXPECT_LT(wins(1.25, 0.5), 2);
    EXPECT_GT(wins(0.9, 0.02), 990);
    EXPECT_EQ(wins(0.99, 1e-4), 0);
}

TEST(Finals, AChallengerNeedsThirteenRoundsOfFifteenAndALowerTotal) {
    const std::vector<double> incumbent(15, 10);
    const auto with_losses = [](size_t losses, double ms) {
        std::vector<double> times(15, 8);
        std::fill_n(times.begin(), losses, ms);
        return times;
    };
    EXPECT_TRUE(wins_beyond_noise(with_losses(2, 11), incumbent, worthwhile_gain));
    EXPECT_FALSE(wins_beyond_noise(with_losses(3, 11), incumbent, worthwhile_gain));
    EXPECT_FALSE(wins_beyond_noise(with_losses(1, 40), incumbent, worthwhile_gain));
    EXPECT_TRUE(can_still_win(std::vector{11.0, 11.0}, incumbent, 15));
    EXPECT_FALSE(can_still_win(std::vector{11.0, 11.0, 11.0}, incumbent, 15));
}

/// Sweeps under the layer's made-up times, with work-groups of at most 32 items, of which there are few.
class MadeUpTimes : public testing::Test {
protected:
    /// With no time to spend on a frame, the finalists are picked at 128x72.
    static constexpr Size full_size{256, 144};

    Sweep& sweep_under(const std::string& clock, double band_ms = HUGE_VAL) {
        layer.set("CLOCK", clock);
        sweep.emplace(rig.renderer, mixed_settings(), full_size,
                      SweepConfig{.repeats = 1, .frame_budget_ms = 0, .band_ms = band_ms});
        while (sweep->step()) continue;
        EXPECT_EQ(sweep->size(), (Size{128, 72}));
        return *sweep;
    }

    Variable small{"POCL_MAX_WORK_GROUP_SIZE", "32"};
    Layer layer;
    Rig rig{mixed_scene()};
    std::optional<Sweep> sweep;
};

// At 128x72, 4x8 takes 0.09 ms against 0.21 ms for every other shape. At 256x144 it takes 0.37 ms against 0.24 ms.
const std::string wins_only_when_small = "develop 4x8 =0+10,develop=200000+1";

TEST_F(MadeUpTimes, ASettingThatWinsOnlyOnTheSmallPictureIsNotStored) {
    const Sweep& swept = sweep_under(wins_only_when_small);
    ASSERT_EQ(swept.best("develop")->choice.group, (Size{4, 8}));
    EXPECT_EQ(swept.best("develop")->final_ms.size(), 3) << "it drops out at its third loss";
    EXPECT_EQ(swept.winners({}), Tuning{});
    EXPECT_FALSE(swept.frame_speedup());
}

TEST_F(MadeUpTimes, TheDefaultOustsAStoredSettingThatLosesAtTheFullSize) {
    const Tuning stored{{{"develop", {Size{4, 8}}}}};
    rig.renderer.device().set_tuning(stored);
    EXPECT_EQ(sweep_under(wins_only_when_small).winners(stored), Tuning{});
}

TEST_F(MadeUpTimes, AWinnerIsStoredAndItsTimesAreThoseOfTheFullSizeEvenInBands) {
    for (const double band_ms : {HUGE_VAL, 0.01}) {
        const Sweep& swept = sweep_under("develop 4x8 =0+10,develop=0+30,=0+0", band_ms);
        EXPECT_EQ(swept.winners({}), (Tuning{{{"develop", {Size{4, 8}}}}}));
        EXPECT_THAT(swept.chosen("develop")->final_ms,
                    testing::AllOf(testing::SizeIs(15), testing::Each(testing::DoubleNear(256 * 144 * 1e-5, 1e-9))));
        EXPECT_NEAR(swept.frame_speedup().value_or(0), 3, 1e-9);
    }
}

TEST_F(MadeUpTimes, ASlowFrameIsRacedInBandsThatKeepToTheBudget) {
    layer.set("CLOCK", "develop=0+1000,=0+0");  // 37 ms a frame
    FrameTimer timer(rig.renderer, mixed_settings());
    Race race(timer, {.picture = full_size, .band_ms = 10, .ms_per_pixel = 1e-3});
    race.start_round({{}, {}});
    for (bool goes_on = true; goes_on;) {
        goes_on = race.step();
        EXPECT_LE(rig.renderer.device().launcher().total_ms(), 10);
    }
    for (const KernelTimes& times : race.times()) EXPECT_NEAR(total_of(times), 256 * 144 * 1e-3, 1e-9);
}

TEST_F(MadeUpTimes, AKernelsWinnerFallsUnlessTheWholeFrameIsFasterToo) {
    layer.set("CLOCK", "develop 4x8 =0+10,develop=0+30");
    FrameTimer timer(rig.renderer, mixed_settings());
    Trial incumbent{"develop", {Size{8, 4}}};
    Trial challenger{"develop", {Size{4, 8}}};
    Finals finals(timer, {{&incumbent, {&challenger}}},
                  {.race = {{32, 32}, HUGE_VAL, 1}, .rounds = 15, .incumbents = {{{"develop", incumbent.choice}}}});
    while (challenger.final_ms.size() < 15) ASSERT_TRUE(finals.step());
    layer.set("CLOCK", "develop 4x8 =0+31,develop=0+30");
    while (finals.step()) continue;
    EXPECT_EQ(finals.winner("develop"), nullptr);
}

TEST(Sweep, TheExhaustiveTracerIsChosenOrDroppedOnlyByItsTimeAtTheFullSize) {
    const Variable small("POCL_MAX_WORK_GROUP_SIZE", "32");
    Layer layer;
    Scene scene;
    add_sphere(scene, dvec3(0), 1);
    Rig rig(scene);
    const auto limit_after = [&](uint32_t stored, const std::string& clock) {
        layer.set("CLOCK", clock + ",=0+0");
        rig.renderer.device().set_tuning({.exhaustive_up_to = stored});
        Sweep sweep(rig.renderer, sunlit({.eye = {0, 0, 3}}, {0, 1, 1}), {256, 144},
                    {.repeats = 1, .frame_budget_ms = 0});
        while (sweep.step()) continue;
        return sweep.winners(rig.renderer.device().tuning()).exhaustive_up_to;
    };
    // Its two launches take 0.18 ms at 128x72 and 0.74 ms at 256x144.
    const std::string exhaustive = "trace_exhaustively=0+10,";
    EXPECT_EQ(limit_after(0, exhaustive + "trace_primary=400000+0"), 0);
    EXPECT_EQ(limit_after(8, exhaustive + "trace_primary=400000+0"), 0);
    EXPECT_EQ(limit_after(0, exhaustive + "trace_primary=900000+0"), 1);
    EXPECT_EQ(limit_after(8, exhaustive + "trace_primary=900000+0"), 8);
}

TEST(Sweep, AMacroIsSweptWithTheShapesAndItsWinnerHoldsWhileItIsOffered) {
    const Variable small("POCL_MAX_WORK_GROUP_SIZE", "32");
    const Layer layer({{"CLOCK", "develop 4x8 =10+0"}});
    KernelSources sources;
    std::string develop = sources.expand("develop.cl");
    develop.replace(develop.rfind("WRITE_TARGET"), 0, "if (SKIPS != 1) ");
    sources.set("develop.cl", develop);
    Rig rig(mixed_scene(), sources);
    KernelLibrary& kernels = rig.renderer.device().compute().kernels;
    kernels.set_macros({{"SKIPS", {"0", "1", "2", "}"}}});

    Sweep sweep(rig.renderer, mixed_settings(), {24, 16}, {.repeats = 1});
    while (sweep.step()) continue;
    for (const Trial& trial : sweep.trials()) {
        ASSERT_EQ(trial.choice.macros.size(), trial.kernel == "develop" ? 1 : 0);
        if (trial.kernel != "develop" || trial.choice.group.value().area() > 32) continue;
        EXPECT_EQ(trial.differs(), trial.label == "SKIPS=1");
        EXPECT_EQ(trial.refusal.find("does not compile") != std::string::npos, trial.label == "SKIPS=}");
    }
    rig.renderer.device().set_tuning(sweep.winners({}));
    const auto macros = [&] { return rig.renderer.passes(mixed_settings(), {24, 16}).back().macros; };
    EXPECT_EQ(macros(), (Macros{{"SKIPS", "0"}}));
    kernels.set_macros({{"SKIPS", {"2"}}});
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
        ASSERT_EQ(trial.differs(), trial.kernel == "trace_primary" && group.width == 4);
        if (trial.differs()) continue;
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
