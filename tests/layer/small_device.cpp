#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "tests/layer/layer.h"

namespace gnomon::layer {
namespace {

constexpr cl_ulong local_bytes = 16 << 10;
constexpr cl_ulong allocation_bytes = 256 << 20;
constexpr size_t group_items = 512;
constexpr std::array<size_t, 3> group_sides{512, 512, 64};

cl_icd_dispatch next;

/// The sizes of each kernel's local arguments, which PoCL 6 leaves out of CL_KERNEL_LOCAL_MEM_SIZE.
std::map<cl_kernel, std::map<cl_uint, size_t>> local_arguments;
std::mutex mutex;

bool is_on() {
    return !setting("SMALL").empty();
}

cl_int refuse(const std::string& what, cl_int code) {
    log("refuse: " + what);
    return code;
}

cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void* value, size_t* size) {
    const Reply reply{room, value, size};
    switch (is_on() ? what : 0) {
        case CL_DEVICE_LOCAL_MEM_SIZE: return reply.with(local_bytes);
        case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return reply.with(allocation_bytes);
        case CL_DEVICE_GLOBAL_MEM_SIZE: return reply.with(4 * allocation_bytes);
        case CL_DEVICE_MAX_WORK_GROUP_SIZE: return reply.with(group_items);
        case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply.with(group_sides);
        default: return next.clGetDeviceInfo(device, what, room, value, size);
    }
}

cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what, size_t room, void* value,
                  size_t* size) {
    if (is_on() && what == CL_KERNEL_WORK_GROUP_SIZE) return Reply{room, value, size}.with(group_items);
    return next.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* report) {
    if (is_on() && bytes > allocation_bytes) return failure(refuse("allocation", CL_INVALID_BUFFER_SIZE), report);
    return next.clCreateBuffer(context, flags, bytes, host, report);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
    const std::lock_guard lock(mutex);
    local_arguments[kernel][index] = value == nullptr ? bytes : 0;
    return next.clSetKernelArg(kernel, index, bytes, value);
}

cl_int release_kernel(cl_kernel kernel) {
    const std::lock_guard lock(mutex);
    local_arguments.erase(kernel);
    return next.clReleaseKernel(kernel);
}

cl_ulong local_bytes_in_arguments(cl_kernel kernel) {
    const std::lock_guard lock(mutex);
    cl_ulong sum = 0;
    for (const auto& argument : local_arguments[kernel]) sum += argument.second;
    return sum;
}

cl_int check_launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* local) {
    size_t items = 1;
    for (cl_uint axis = 0; local != nullptr && axis < axes; ++axis) {
        if (local[axis] > group_sides.at(axis)) return refuse("work-group side", CL_INVALID_WORK_ITEM_SIZE);
        items *= local[axis];
    }
    if (items > group_items) return refuse("work-group size", CL_INVALID_WORK_GROUP_SIZE);
    cl_ulong used = 0;
    next.clGetKernelWorkGroupInfo(kernel, ask<cl_device_id>(next.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE),
                                  CL_KERNEL_LOCAL_MEM_SIZE, sizeof used, &used, nullptr);
    used = std::max(used, local_bytes_in_arguments(kernel));
    return used > local_bytes ? refuse("local memory", CL_OUT_OF_RESOURCES) : CL_SUCCESS;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    if (const cl_int code = is_on() ? check_launch(queue, kernel, axes, local) : CL_SUCCESS) return code;
    return next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waits, wait_list, event);
}

}  // namespace

void add_small_device(cl_icd_dispatch& table) {
    next = table;
    table.clGetDeviceInfo = device_info;
    table.clGetKernelWorkGroupInfo = group_info;
    table.clCreateBuffer = create_buffer;
    table.clSetKernelArg = set_argument;
    table.clReleaseKernel = release_kernel;
    table.clEnqueueNDRangeKernel = launch;
}

}  // namespace gnomon::layer
