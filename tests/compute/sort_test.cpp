#include "engine/compute/sort.h"

#include <gtest/gtest.h>

#include <numeric>

#include "engine/compute/device_choice.h"
#include "tests/compute/keys.h"
#include "tests/layer/control.h"

namespace gnomon::test {
namespace {

using Method = void (Sorter::*)(KeyedList&, KeyedList&, uint32_t, uint32_t);

struct Bench {
    Context context{choose_device(list_devices(), "")};
    Compute compute{context};

    /// Sorts with each key's position as its value, so that one order alone is right.
    size_t misplaced(const std::vector<uint64_t>& keys, uint32_t bits, uint32_t group, Method method = &Sorter::sort) {
        const auto count = static_cast<uint32_t>(keys.size());
        KeyedList list;
        KeyedList spare;
        list.reserve(context, count);
        spare.reserve(context, count);
        Sorter sorter{ListLauncher(compute, group)};
        compute.launcher.run([&] {
            list.keys.write(keys);
            list.values.write(positions(count));
            (sorter.*method)(list, spare, count, bits);
        });
        return differences_from_stable_sort(keys, list.keys.read(count), list.values.read(count));
    }

    void expect_scan(uint32_t count, uint32_t group) {
        // Large enough for the sums to wrap. The last value lies beyond the scan, and must stay.
        const std::vector<uint64_t> keys = random_keys(count + 1, 32);
        const std::vector<uint32_t> values(keys.begin(), keys.end());
        std::vector<uint32_t> expected = values;
        std::exclusive_scan(values.begin(), values.end() - 1, expected.begin(), 0U);
        Buffer<uint32_t> buffer(context, values.size(), "the values");
        Scanner scanner{ListLauncher(compute, group)};
        compute.launcher.run([&] {
            buffer.write(values);
            scanner.scan(buffer, count);
        });
        EXPECT_TRUE(buffer.read(values.size()) == expected) << count << " values in groups of " << group;
    }
};

TEST(Scan, MatchesExclusiveScanAtAnyLengthAndGroupSize) {
    Bench bench;
    for (const uint32_t group : {1, 37, 256}) {
        for (const uint32_t count : {0, 1, 2, 255, 257, 2048, 2049, 100'003}) bench.expect_scan(count, group);
    }
    bench.expect_scan(4'200'001, 37);
}

TEST(Sort, BothSortsAreStableAtAnyGroupSize) {
    Bench bench;
    for (const uint32_t group : {1, 37, 256}) {
        for (const uint32_t count : {0, 1, 2, 255, 257, BITONIC_KEYS, BITONIC_KEYS + 1, 5003}) {
            SCOPED_TRACE(fmt::format("{} keys in groups of {}", count, group));
            for (const Method method : {&Sorter::sort, &Sorter::radix_sort}) {
                EXPECT_EQ(bench.misplaced(random_keys(count, 64), 64, group, method), 0);
                EXPECT_EQ(bench.misplaced(random_keys(count, 3), 3, group, method), 0);
                EXPECT_EQ(bench.misplaced(std::vector<uint64_t>(count, UINT64_MAX), 64, group, method), 0);
            }
        }
    }
}

TEST(Sort, MatchesStableSortOnMillionsOfKeys) {
    Bench bench;
    EXPECT_EQ(bench.misplaced(random_keys(1'048'578, 64), 64, 256), 0);
    EXPECT_EQ(bench.misplaced(random_keys(8'388'606, 16), 16, 37), 0);
    EXPECT_EQ(bench.misplaced(random_keys(11'444'777, 20), 20, 0), 0);
}

TEST(Sort, FitsASmallDeviceAndOutlastsItsWatchdog) {
    const Layer layer({{"SMALL", "1"}, {"WATCHDOG", "600"}});
    Bench bench;
    EXPECT_EQ(bench.misplaced(random_keys(1000, 9), 9, 1024), 0);
    EXPECT_EQ(bench.misplaced(random_keys(30'011, 12), 12, 1024), 0);
    EXPECT_FALSE(layer.log("truncate").empty());
    EXPECT_TRUE(layer.log("refuse").empty());
}

}  // namespace
}  // namespace gnomon::test
