// Whatever a kernel does in a worker, this process lives, and is told what happened.
#include <gmock/gmock.h>

#include <numeric>
#include <thread>

#include "engine/compute/compute.h"
#include "engine/compute/device_choice.h"
#include "engine/compute/finding.h"
#include "tests/layer/control.h"
#include "tests/support/process.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// What the planted kernel does with its `number`. They share one kernel, since each program takes a second to compile.
enum class Plant : uint32_t { store_index, write_at, read_at, divide_by, trap, spin, skip_group, print, overrun_stack };

KernelSources planted_sources() {
    KernelSources sources;
    sources.set("planted.cl", R"(#include "kernels/common/launch.h"
kernel void planted(LAUNCH_PARAMETERS, volatile global uint* cells, uint plant, long number) {
    volatile uint own[4];
    if (plant == 6 && ITEM.x / get_local_size(0) == number) counters = (global CompletionCounter*)cells;  // counts elsewhere
    if (plant == 0 && HAS_WORK) cells[ITEM_INDEX] = ITEM_INDEX;
    if (plant == 7) printf("item %u of many\n", ITEM.x);
    if (ITEM.x == 0) {
        if (plant == 1) cells[number] = 7;
        if (plant == 2) cells[0] = cells[number];
        if (plant == 3) cells[0] = (cells[1] + 9) / (int)number;
        if (plant == 4) __builtin_trap();
        if (plant == 5) while (cells[0] == 0) {}
        if (plant == 8) for (long i = 0; i < number; ++i) own[i] = 0;
    }
    COUNT_COMPLETION;
})");
    return sources;
}

Device device_as(DeviceKind kind) {
    Device device = choose_device(list_devices(), "");
    device.kind = kind;
    return device;
}

struct Bench {
    static constexpr uint32_t count = 1000;

    explicit Bench(const Isolation& isolation = {}, DeviceKind kind = DeviceKind::cpu)
        : context(device_as(kind), isolation) {
        cells.fill(0);
    }

    void run(Plant plant, int64_t number = 0, uint32_t items = count) {
        Kernel& kernel = compute.kernels.get({"planted.cl", "planted"});
        compute.launcher.run([&] { compute.launcher.launch(kernel, {{items, 1}, {8, 1}}, cells, plant, number); });
    }

    Finding fault_of(Plant plant, int64_t number = 0, uint32_t items = count) {
        try {
            run(plant, number, items);
        } catch (const KernelFault& fault) {
            EXPECT_EQ(fault.finding().kernel, "planted");
            EXPECT_THAT(fault.what(), testing::AllOf(HasSubstr("planted "), HasSubstr("gnomon check")));
            return fault.finding();
        }
        ADD_FAILURE() << "no fault";
        return {};
    }

    void expect_sound_run() {
        std::vector<uint32_t> indices(count);
        std::iota(indices.begin(), indices.end(), 0U);
        run(Plant::store_index);
        EXPECT_EQ(cells.read(count), indices);
    }

    Context context;
    Compute compute{context, planted_sources()};
    Buffer<uint32_t> cells{context, count, "cells"};
};

TEST(Worker, BuffersLargerThanOneTransferKeepTheirContents) {
    for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::gpu}) {
        const Context context(device_as(kind), Isolation());
        ASSERT_TRUE(context.is_isolated());
        std::vector<uint32_t> values(5'000'001);
        std::iota(values.begin(), values.end(), 3U);
        Buffer<uint32_t> buffer(context, values, "values");
        buffer.grow(context, 2 * values.size(), values.size(), "values");
        EXPECT_TRUE(buffer.read(values.size()) == values);
    }
}

TEST(Worker, AStrayAccessNamesItsBufferAndElement) {
    const auto expect = [](DeviceKind kind, Plant plant, int64_t element) {
        SCOPED_TRACE(element);
        Bench bench({}, kind);
        const Finding finding = bench.fault_of(plant, element);
        EXPECT_EQ(finding.kind, FaultKind::out_of_bounds);
        const StrayAccess access = finding.access.value_or(StrayAccess());
        EXPECT_EQ(std::tuple(access.buffer, access.buffer_bytes, access.element()), std::tuple("cells", 4000, element));
        EXPECT_NE(access.kind, plant == Plant::read_at ? AccessKind::write : AccessKind::read);
        EXPECT_THAT(finding.explanation, HasSubstr(fmt::format("element {},", element)));
        EXPECT_THROW(bench.cells.read(1), KernelFault);
    };
    for (const int64_t element : {1000, 5000, -1, -3000}) {
        for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::gpu}) expect(kind, Plant::write_at, element);
    }
    for (const int64_t element : {int64_t{1024}, int64_t{UINT32_MAX}, int64_t{INT32_MIN}})
        expect(DeviceKind::cpu, Plant::read_at, element);
}

TEST(Worker, TheFirstAndLastElementsAreNoFault) {
    for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::gpu}) Bench({}, kind).expect_sound_run();
}

TEST(Worker, CrashesAreToldApart) {
    EXPECT_EQ(Bench().fault_of(Plant::divide_by, 0).cause, FaultCause::division_by_zero);
    EXPECT_EQ(Bench().fault_of(Plant::trap).cause, FaultCause::trap);
    EXPECT_EQ(Bench().fault_of(Plant::overrun_stack, -1U).kind, FaultKind::out_of_bounds);
    const Finding wild = Bench().fault_of(Plant::write_at, int64_t{1} << 58U);
    EXPECT_EQ(std::tuple(wild.cause, wild.access), std::tuple(FaultCause::stray_access, std::nullopt));
}

TEST(Worker, AnEndlessLoopIsStoppedAtTheTimeLimit) {
    for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::gpu}) {
        const Finding finding = Bench({.time_limit_s = 0.2}, kind).fault_of(Plant::spin);
        EXPECT_EQ(finding.kind, FaultKind::endless);
        EXPECT_THAT(finding.explanation, testing::AllOf(HasSubstr("0.2 s"), HasSubstr("--time-limit")));
    }
}

TEST(Worker, AStopEndsAWaitForAnEndlessLoop) {
    std::stop_source source;
    Bench bench({.time_limit_s = 1e6, .stop = source.get_token()});
    bench.expect_sound_run();
    const std::jthread stopper([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        source.request_stop();
    });
    EXPECT_THROW(bench.run(Plant::spin), WorkerStopped);
    EXPECT_THROW(Bench({.stop = source.get_token()}), WorkerStopped);
}

TEST(Worker, AGroupThatDoesNotCountIsTheKernelsFaultAndLeavesNoTrace) {
    constexpr uint32_t items = 80'000;
    for (const int64_t group : {0U, items / 8 - 1}) {
        Bench bench;
        EXPECT_EQ(bench.fault_of(Plant::skip_group, group, items).kind, FaultKind::barrier);
        // Shrinking every launch to one group would take ten thousand.
        const auto launches = [&] {
            return bench.compute.launcher.times().empty() ? 0 : bench.compute.launcher.times()[0].launches;
        };
        EXPECT_LT(launches(), 2000);
        bench.compute.launcher.clear_times();
        bench.expect_sound_run();
        EXPECT_EQ(launches(), 1);
    }
}

TEST(Worker, AWatchdogsCutOfAnEditedKernelIsStillRetried) {
    for (const char* items : {"300", "1"}) {
        const Layer layer({{"WATCHDOG", items}});
        Bench({}, DeviceKind::gpu).expect_sound_run();  // a CPU's worker could not write the layer's log
        EXPECT_FALSE(layer.log("truncate").empty());
    }
}

TEST(Worker, ADriverThatLosesItsContextInAnEditedKernelIsNotBlamed) {
    const Layer layer({{"LATE_FAULT", "1:planted"}});
    EXPECT_EQ(Bench({}, DeviceKind::gpu).fault_of(Plant::store_index).kind, FaultKind::out_of_bounds);
}

TEST(Worker, OutputIsCompleteAfterAWaitAndBounded) {
    Bench bench;
    bench.run(Plant::print, 0, 80'000);
    EXPECT_THAT(bench.context.take_output().size(), testing::AllOf(testing::Gt(0), testing::Le(1 << 20)));
    bench.run(Plant::print, 0, 8);
    std::string lines;
    for (int item = 0; item < 8; ++item) lines += fmt::format("item {} of many\n", item);
    EXPECT_EQ(bench.context.take_output(), lines);
    EXPECT_EQ(bench.context.take_output(), "");
}

TEST(Worker, AnErrorKeepsItsKindAndTheWorkerGoesOn) {
    Bench bench;
    bench.compute.kernels.add_source("broken", {"broken.cl", [](const KernelSources&) { return "kernel void"; }});
    EXPECT_THROW(bench.compute.kernels.get({"broken", "broken"}), BuildError);
    Launcher& launcher = bench.compute.launcher;
    Kernel& kernel = bench.compute.kernels.get({"planted.cl", "planted"});
    const auto with_short_argument = [&] { launcher.launch(kernel, {{8, 1}, {8, 1}}, bench.cells, uint8_t{0}); };
    EXPECT_THAT([&] { launcher.run(with_short_argument); },
                testing::ThrowsMessage<DeviceError>(HasSubstr("argument 3 of planted")));
    bench.expect_sound_run();
}

TEST(Worker, AWrapperThatFailsIsNamed) {
    EXPECT_THAT(error_of([] { Bench({.wrapper = {"no such wrapper"}}); }), HasSubstr("cannot start no such wrapper"));
    EXPECT_THAT(error_of([] { Bench({.wrapper = {"false"}}); }), HasSubstr("false exited with status 1"));
}

TEST(Worker, UnderAWrapperItTakesTheDeviceThatItSees) {
    if (!is_installed("oclgrind")) GTEST_SKIP() << "Oclgrind is not installed";
    Bench bench({.time_limit_s = 60, .is_background = true, .wrapper = {"oclgrind"}});
    EXPECT_TRUE(bench.context.device().is_simulator());
    bench.expect_sound_run();
}

}  // namespace
}  // namespace gnomon::test
