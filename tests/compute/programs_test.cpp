#include <gmock/gmock.h>

#include "engine/compute/compute.h"
#include "engine/compute/device_choice.h"
#include "engine/compute/program.h"
#include "engine/compute/program_cache.h"
#include "engine/support/files.h"
#include "tests/support/scratch.h"
#include "tests/support/variable.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

constexpr KernelName adder{"add.cl", "add"};

/// A kernel that adds `amount`, which stands on line 2 of a header, to each item's counter.
KernelSources adding(const std::string& amount) {
    KernelSources sources;
    sources.set("amount.h", "// What is added.\nconstant uint amount = " + amount + ";\n");
    sources.set("add.cl", R"(#include "kernels/common/launch.h"
#include "kernels/amount.h"
kernel void add(LAUNCH_PARAMETERS, global uint* counts) {
    if (HAS_WORK) atomic_add(counts + ITEM_INDEX, amount);
    COUNT_COMPLETION;
})");
    return sources;
}

TEST(KernelFolder, AFileIsFoundByItsOwnNameWhereverItLies) {
    for (const std::string place : {"", "film/", "some/other/place/"}) {
        const Scratch folder;
        folder.write(place + "tone.h", "// my own curve\n");
        EXPECT_THAT(KernelSources(folder.path()).expand("develop.cl"), HasSubstr("my own curve")) << place;
    }
}

TEST(KernelFolder, TwoFilesOfOneNameAreRefused) {
    const Scratch folder;
    folder.write("old/tone.h", "");
    folder.write("new/tone.h", "");
    EXPECT_THAT([&] { KernelSources(folder.path()); }, testing::ThrowsMessage<Error>(HasSubstr("tone.h")));
}

TEST(KernelFolder, TwoHeadersOfTheUsersOwnFailOnlyTheKernelsThatIncludeThem) {
    const Scratch folder;
    folder.write("old/mine.h", "// one\n");
    folder.write("new/mine.h", "// another\n");
    folder.write("shade.cl", "#include \"mine.h\"\n");
    const KernelSources sources(folder.path());
    EXPECT_THAT(sources.expand("shade.cl"), HasSubstr("\"mine.h\"\n#error \"Several files"));
    EXPECT_THAT(sources.expand("develop.cl"), testing::Not(HasSubstr("Several files")));
}

class Launch : public testing::Test {
protected:
    /// How many counters end at `expected`. There is a row more than the kernel is given.
    size_t count_of(uint32_t expected, Size items = {1, 1}, Size group = {1, 1}) {
        Buffer<uint32_t> counts(context, items.area() + items.width, "the counters");
        compute.launcher.run([&] {
            counts.fill(0);
            compute.launcher.launch(compute.kernels.get(adder), {items, group}, counts);
        });
        const std::vector<uint32_t> values = counts.read(counts.size());
        return static_cast<size_t>(std::count(values.begin(), values.end(), expected));
    }

    Context context{choose_device(list_devices(), "")};
    Compute compute{context, adding("1")};
};

TEST_F(Launch, CoversEveryPixelOnceAtAnySize) {
    for (const Size items : {Size{1, 1}, Size{97, 1}, Size{1, 89}, Size{131, 67}, Size{1023, 769}}) {
        for (const Size group : {Size{1, 1}, Size{7, 3}, Size{16, 16}, Size{255, 1}, Size{1, 64}}) {
            ASSERT_EQ(count_of(1, items, group), items.area()) << items.width << " by groups of " << group.width;
        }
    }
}

TEST_F(Launch, StartsWithSmallPieces) {
    count_of(1, {512, 512}, {8, 8});
    EXPECT_GE(compute.launcher.times().at(0).launches, 4);
    EXPECT_EQ(compute.launcher.times().at(0).items, 512 * 512);
}

TEST_F(Launch, ARefusedGroupLeavesTheLauncherUsable) {
    EXPECT_THROW(count_of(1, {9, 9}, {4096, 4096}), RefusedLaunch);
    EXPECT_EQ(count_of(1), 1);
}

TEST_F(Launch, AGroupThatNeverFinishesIsAnErrorAndNoHang) {
    KernelSources unfinished;
    unfinished.set("add.cl",
                   "#include \"kernels/common/launch.h\"\nkernel void add(LAUNCH_PARAMETERS, global uint* counts) {}");
    compute.kernels.reload(unfinished);
    EXPECT_THAT(error_of([&] { count_of(0, {40, 40}, {4, 4}); }), HasSubstr("add did not run to its end"));
}

TEST_F(Launch, AReloadThatFailsNamesFileAndLineAndKeepsTheOldKernels) {
    ASSERT_EQ(count_of(1), 1);
    EXPECT_THAT(error_of([&] { compute.kernels.reload(adding("undeclared")); }),
                testing::AllOf(HasSubstr("amount.h:2:"), HasSubstr("undeclared")));
    EXPECT_EQ(count_of(1), 1);
    compute.kernels.reload(adding("5"));
    EXPECT_EQ(count_of(5), 1);
}

TEST_F(Launch, AnErrorAfterAnIncludeKeepsItsOwnLine) {
    KernelSources sources;
    sources.set("add.cl", "#include \"kernels/common/launch.h\"\n\nnonsense;\n");
    KernelLibrary library(context, sources);
    EXPECT_THROW(library.get(adder), BuildError);
    EXPECT_THAT(error_of([&] { library.get(adder); }), HasSubstr("add.cl:3:"));
}

class ProgramCache : public testing::Test {
protected:
    std::filesystem::path only_entry() const { return *std::filesystem::directory_iterator(home / "gnomon/programs"); }

    Scratch home;
    Variable variable{"XDG_CACHE_HOME", home.path().string()};
    Device device{.name = "Card", .driver = "1.0"};
};

TEST_F(ProgramCache, IsKeyedBySourceOptionsDeviceAndDriver) {
    CachedProgram(device, "source", "-DA").store("binary");
    EXPECT_EQ(CachedProgram(device, "source", "-DA").load(), "binary");
    EXPECT_EQ(CachedProgram(device, "source ", "-DA").load(), "");
    EXPECT_EQ(CachedProgram(device, "source", "-DB").load(), "");
    EXPECT_EQ(CachedProgram({.name = "Other", .driver = "1.0"}, "source", "-DA").load(), "");
    EXPECT_EQ(CachedProgram({.name = "Card", .driver = "1.1"}, "source", "-DA").load(), "");
}

TEST_F(ProgramCache, HandsOutNothingThatIsDamagedAnywhere) {
    const CachedProgram entry(device, "source", "");
    entry.store("binary");
    const std::string whole = read_file(only_entry());
    for (size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] ^= 1;
        for (const std::string& damaged : {changed, whole.substr(0, at)}) {
            write_file(only_entry(), damaged);
            ASSERT_EQ(entry.load(), "") << at;
        }
    }
}

TEST_F(ProgramCache, ASoundEntryIsUsedAndADamagedOneIsBuiltAgain) {
    const Context context(choose_device(list_devices(), ""));
    const auto build = [&] {
        context.backend()->release(
            context.backend()->build({"idle.cl", "kernel void idle(global int* a) { *a = 1; }"}).handle);
    };
    build();
    const auto long_ago = std::filesystem::last_write_time(only_entry()) - std::chrono::hours(1);
    std::filesystem::last_write_time(only_entry(), long_ago);
    build();
    EXPECT_EQ(std::filesystem::last_write_time(only_entry()), long_ago);
    write_file(only_entry(), "rubbish");
    build();
    EXPECT_GT(std::filesystem::file_size(only_entry()), 100);
}

TEST_F(ProgramCache, APlaceThatCannotBeWrittenIsNoError) {
    home.write("gnomon", "a file where the folder should be");
    const CachedProgram entry(device, "source", "");
    entry.store("binary");
    EXPECT_EQ(entry.load(), "");
}

TEST_F(Launch, AnEditedKernelsWarningIsKeptAndDoesNotStopIt) {
    KernelLibrary library(context, adding("1.5f"));
    EXPECT_THAT(library.get(adder).warnings, testing::ElementsAre(HasSubstr("amount.h:2:")));
}

TEST(BuildLog, NvidiasLineNumbersBecomeThoseOfTheFiles) {
    const std::string source = "a\n#line 1 \"x.h\"\nb\n/* c\nd */\n#line 7 \"own.cl\"\ne\nf\n";
    EXPECT_THAT(warnings_in(with_true_lines("<kernel>:5:2: warning: one\n  d\n<kernel>:8:1: warning: two", source)),
                testing::ElementsAre("x.h:3:2: one", "own.cl:8:1: two"));
}

}  // namespace
}  // namespace gnomon::test
