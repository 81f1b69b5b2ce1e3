#include "engine/compute/local_backend.h"

#include <algorithm>

#include "engine/compute/program.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

template <class Value>
void ask_kernel(cl_kernel kernel, const Device& device, cl_kernel_work_group_info what, Value& value) {
    check(clGetKernelWorkGroupInfo(kernel, device.id, what, sizeof value, &value, nullptr), "ask a kernel's limits");
}

double duration_ms(cl_event event) {
    cl_ulong start = 0;
    cl_ulong end = 0;
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr), "time a launch");
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr), "time a launch");
    return end > start ? static_cast<double>(end - start) / 1e6 : 0;
}

}  // namespace

cl_int status_of(cl_event event) {
    cl_int status = CL_COMPLETE;
    if (event != nullptr) clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status;
}

LocalBackend::LocalBackend(Device device, std::span<const cl_context_properties> properties)
    : device_(std::move(device)) {
    std::vector<cl_context_properties> all(properties.begin(), properties.end());
    all.push_back(CL_CONTEXT_PLATFORM);
    all.push_back(reinterpret_cast<cl_context_properties>(device_.platform));
    all.push_back(0);
    cl_int code = CL_SUCCESS;
    context_.reset(clCreateContext(all.data(), 1, &device_.id, nullptr, nullptr, &code));
    check(code, fmt::format("open {}", device_.name));
    queue_.reset(clCreateCommandQueue(context(), device_.id, CL_QUEUE_PROFILING_ENABLE, &code));
    check(code, fmt::format("make a queue on {}", device_.name));
}

cl_mem LocalBackend::create_buffer(const Allocation& allocation, size_t bytes, void* host_memory) const {
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (host_memory != nullptr ? CL_MEM_USE_HOST_PTR : 0);
    cl_int code = CL_SUCCESS;
    cl_mem memory = clCreateBuffer(context(), flags, bytes, host_memory, &code);
    check(code, fmt::format("allocate {} for {}", bytes_text(allocation.bytes), allocation.purpose));
    return memory;
}

void LocalBackend::write(cl_mem memory, size_t offset, std::span<const std::byte> from) {
    check(clEnqueueWriteBuffer(queue(), memory, CL_TRUE, offset, from.size(), from.data(), 0, nullptr, nullptr),
          "copy to the device");
}

void LocalBackend::read(cl_mem memory, size_t offset, std::span<std::byte> to) {
    check(clEnqueueReadBuffer(queue(), memory, CL_TRUE, offset, to.size(), to.data(), 0, nullptr, nullptr),
          "copy from the device");
}

void LocalBackend::fill_part(cl_mem memory, uint8_t byte, size_t offset, size_t bytes) const {
    if (device_.is_simulator()) {
        // Oclgrind's own fill is slow, and it takes all but the first byte for uninitialised afterwards.
        const std::vector<uint8_t> all(bytes, byte);
        return check(clEnqueueWriteBuffer(queue(), memory, CL_TRUE, offset, bytes, all.data(), 0, nullptr, nullptr),
                     "clear a buffer");
    }
    check(clEnqueueFillBuffer(queue(), memory, &byte, 1, offset, bytes, 0, nullptr, nullptr), "clear a buffer");
}

void LocalBackend::copy(cl_mem from, cl_mem to, size_t bytes) {
    check(clEnqueueCopyBuffer(queue(), from, to, 0, 0, bytes, 0, nullptr, nullptr), "copy on the device");
}

BuiltProgram LocalBackend::build(const ProgramSource& source) {
    return build_program(context(), device_, source);
}

LoadedKernel LocalBackend::load(cl_program program, const std::string& name) {
    cl_int code = CL_SUCCESS;
    Owned<cl_kernel> kernel(clCreateKernel(program, name.c_str(), &code));
    if (code == CL_INVALID_KERNEL_NAME) return {};
    check(code, fmt::format("load {}", name));
    LoadedKernel loaded;
    check(clGetKernelInfo(kernel.get(), CL_KERNEL_NUM_ARGS, sizeof(cl_uint), &loaded.parameter_count, nullptr),
          "count a kernel's parameters");
    ask_kernel(kernel.get(), device_, CL_KERNEL_WORK_GROUP_SIZE, loaded.max_group_items);
    ask_kernel(kernel.get(), device_, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, loaded.preferred_multiple);
    ask_kernel(kernel.get(), device_, CL_KERNEL_PRIVATE_MEM_SIZE, loaded.private_bytes);
    ask_kernel(kernel.get(), device_, CL_KERNEL_LOCAL_MEM_SIZE, loaded.local_bytes);
    ask_kernel(kernel.get(), device_, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, loaded.required_group);
    loaded.handle = kernel.release();
    return loaded;
}

void LocalBackend::set_argument(const KernelRef& kernel, uint32_t index, size_t size, const void* value) {
    const cl_int code = clSetKernelArg(kernel.handle, index, size, value);
    if (code != CL_SUCCESS) check(code, fmt::format("set argument {} of {}", index, kernel.name));
}

void LocalBackend::launch(const KernelRef& kernel, const NdRange& range) {
    cl_event event = nullptr;
    const cl_int code =
        clEnqueueNDRangeKernel(queue(), kernel.handle, 3, range.offset ? range.offset->data() : nullptr,
                               range.global.data(), range.local.data(), 0, nullptr, range.is_timed ? &event : nullptr);
    if (code != CL_SUCCESS) {
        throw_if_any_failed();
        check(code, fmt::format("launch {} in {}x{} work-groups", kernel.name, range.local[0], range.local[1]));
    }
    queued_.push_back({kernel.name, range.counters, Owned<cl_event>(event)});
}

std::vector<double> LocalBackend::wait(cl_mem counters, std::span<std::byte> to) {
    const cl_int code = clEnqueueReadBuffer(queue(), counters, CL_TRUE, 0, to.size(), to.data(), 0, nullptr, nullptr);
    throw_if_any_failed();
    if (code != CL_SUCCESS) check(code, fmt::format("wait for {}", queued_.empty() ? "work" : queued_.back().kernel));
    std::vector<double> times;
    times.reserve(queued_.size());
    for (const Queued& each : queued_) {
        if (each.counters == counters) times.push_back(each.event ? duration_ms(each.event.get()) : 0);
    }
    forget(counters);
    return times;
}

void LocalBackend::abandon(cl_mem counters) noexcept {
    clFinish(queue());
    forget(counters);
}

void LocalBackend::throw_if_any_failed() const {
    for (const Queued& each : queued_) {
        const cl_int status = status_of(each.event.get());
        if (status < 0) check(status, fmt::format("finish {} on {}", each.kernel, device_.name));
    }
}

void LocalBackend::forget(cl_mem counters) {
    std::erase_if(queued_, [&](const Queued& each) { return each.counters == counters; });
}

}  // namespace gnomon
