#include <gmock/gmock.h>

#include <algorithm>

#include "tests/layer/control.h"
#include "tests/layer/raw_kernel.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;

constexpr Size field{32, 32};
constexpr Size group{8, 8};

/// A kernel that counts, for each item of `field`, how often it ran.
struct Counter {
    Context context{pocl_device()};
    RawKernel kernel{context,
                     "kernel void count(global int* runs, local int* spare) {"
                     "    ++runs[get_global_id(1) * 32 + get_global_id(0)];"
                     "}",
                     "count"};
    std::vector<cl_int> runs = std::vector<cl_int>(field.area());
    Owned<cl_mem> buffer{clCreateBuffer(context.handle(), CL_MEM_COPY_HOST_PTR, bytes(), runs.data(), nullptr)};

    Counter() {
        kernel.set(0, buffer.get());
        set_local_bytes(4);
    }
    size_t bytes() const { return runs.size() * sizeof(cl_int); }
    void set_local_bytes(size_t count) const { check(clSetKernelArg(kernel.handle(), 1, count, nullptr), "set"); }
    cl_int read() {
        return clEnqueueReadBuffer(context.queue(), buffer.get(), CL_TRUE, 0, bytes(), runs.data(), 0, nullptr,
                                   nullptr);
    }
};

TEST(Layer, ChangesNothingUntilAsked) {
    const Layer layer;
    Counter counter;
    EXPECT_EQ(counter.kernel.launch(field, field), CL_SUCCESS);
    EXPECT_EQ(counter.read(), CL_SUCCESS);
    EXPECT_THAT(counter.runs, testing::Each(1));
    EXPECT_FALSE(counter.context.device().has("cl_khr_gl_sharing"));
    EXPECT_THAT(layer.log(), ElementsAre("context"));
}

TEST(Layer, SmallDeviceEnforcesWhatItReports) {
    const Layer layer({{"SMALL", "1"}});
    const Counter counter;
    const Device& device = counter.context.device();
    EXPECT_EQ(device.local_memory, 16384U);
    EXPECT_EQ(device.max_group_items, 512U);
    EXPECT_EQ(device.max_allocation, 256U << 20);

    EXPECT_EQ(counter.kernel.launch(field, {32, 16}), CL_SUCCESS);
    EXPECT_EQ(counter.kernel.launch(field, {32, 32}), CL_INVALID_WORK_GROUP_SIZE);
    EXPECT_EQ(counter.kernel.launch({1024, 1}, {1024, 1}), CL_INVALID_WORK_ITEM_SIZE);
    counter.set_local_bytes(16384);
    EXPECT_EQ(counter.kernel.launch(field, group), CL_SUCCESS);
    counter.set_local_bytes(16388);
    EXPECT_EQ(counter.kernel.launch(field, group), CL_OUT_OF_RESOURCES);
    cl_int code = CL_SUCCESS;
    EXPECT_EQ(clCreateBuffer(counter.context.handle(), 0, device.max_allocation + 1, nullptr, &code), nullptr);
    EXPECT_EQ(code, CL_INVALID_BUFFER_SIZE);
}

TEST(Layer, WatchdogRunsOnlyTheFirstGroupsAndSaysNothing) {
    for (const auto& [limit, items] : {std::pair{1024, 1024}, {1023, 768}, {200, 192}, {1, 64}}) {
        const Layer layer({{"WATCHDOG", std::to_string(limit)}});
        Counter counter;
        EXPECT_EQ(counter.kernel.launch(field, group), CL_SUCCESS);
        EXPECT_EQ(counter.read(), CL_SUCCESS);
        EXPECT_EQ(std::count(counter.runs.begin(), counter.runs.end(), 1), items);
        EXPECT_EQ(counter.runs.front(), 1);
        EXPECT_EQ(layer.log("truncate: count").size(), items < 1024 ? 1U : 0U);
    }
}

TEST(Layer, FailsTheNthCallOnce) {
    Layer layer;
    Counter counter;
    layer.set("FAULT", "2:-4");
    EXPECT_EQ(counter.read(), CL_SUCCESS);
    EXPECT_EQ(counter.kernel.launch(field, group), CL_MEM_OBJECT_ALLOCATION_FAILURE);
    EXPECT_EQ(counter.read(), CL_SUCCESS);
    EXPECT_THAT(counter.runs, testing::Each(0));
    EXPECT_THAT(layer.log("fault"), ElementsAre("fault: clEnqueueNDRangeKernel"));
}

TEST(Layer, LostContextStaysLostAndANewOneWorks) {
    Layer layer;
    Counter counter;
    layer.set("FAULT", "1:-36:lost");
    EXPECT_EQ(counter.kernel.launch(field, group), CL_INVALID_COMMAND_QUEUE);
    EXPECT_EQ(counter.read(), CL_INVALID_COMMAND_QUEUE);
    EXPECT_EQ(clFinish(counter.context.queue()), CL_INVALID_COMMAND_QUEUE);
    EXPECT_EQ(Counter().read(), CL_SUCCESS);
}

TEST(Layer, LateFaultShowsOnlyWhenWaitedFor) {
    const Layer layer({{"LATE_FAULT", "2:count"}});
    Counter counter;
    EXPECT_EQ(counter.kernel.launch(field, group), CL_SUCCESS);
    EXPECT_EQ(counter.read(), CL_SUCCESS);
    cl_event event = nullptr;
    ASSERT_EQ(counter.kernel.launch(field, group, &event), CL_SUCCESS);
    const Owned<cl_event> owned(event);
    EXPECT_EQ(counter.kernel.launch(field, group), CL_SUCCESS);
    EXPECT_EQ(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    cl_int status = CL_COMPLETE;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    EXPECT_LT(status, 0);
    EXPECT_EQ(counter.read(), CL_OUT_OF_RESOURCES);
}

}  // namespace
}  // namespace gnomon::test
