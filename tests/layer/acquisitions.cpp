#include "tests/layer/acquisitions.h"

#include <algorithm>
#include <map>

namespace gnomon::layer {
namespace {

enum class State { with_owner, acquired, released };

struct Acquisition {
    std::unique_ptr<Owner> owner;
    State state = State::with_owner;
    int references = 1;
    cl_command_queue queue = nullptr;  ///< the queue that the release was enqueued on
    cl_event released = nullptr;       ///< the release's event, if the program asked for one
};

cl_icd_dispatch next;
std::map<cl_mem, Acquisition> acquisitions;
std::map<cl_kernel, std::map<cl_uint, cl_mem>> lent_arguments;

cl_int check_use(cl_mem memory) {
    const auto held = lock();
    const auto acquisition = acquisitions.find(memory);
    if (acquisition == acquisitions.end() || acquisition->second.state == State::acquired) return CL_SUCCESS;
    return breach("OpenCL uses shared memory that is not acquired");
}

cl_int check_use(auto /*other_parameter*/) {
    return CL_SUCCESS;
}

/// Wraps a command that names its memory among its parameters.
template <auto entry, class... Args>
void guard(cl_icd_dispatch& table, cl_int (* /*shape*/)(Args...)) {
    table.*entry = [](Args... args) {
        const cl_int code = std::min({check_use(args)...});
        return code != CL_SUCCESS ? code : (next.*entry)(args...);
    };
}

template <auto entry, class... Args>
void guard(cl_icd_dispatch& table, void* (* /*shape*/)(Args...)) {
    table.*entry = [](Args... args) -> void* {
        const cl_int code = std::min({check_use(args)...});
        return code != CL_SUCCESS ? failure(code, last_of(args...)) : (next.*entry)(args...);
    };
}

template <auto... entries>
void guard_all(cl_icd_dispatch& table) {
    (guard<entries>(table, table.*entries), ...);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    const auto held = lock();
    cl_mem memory = nullptr;
    if (size == sizeof(cl_mem) && value != nullptr) std::memcpy(&memory, value, size);
    lent_arguments[kernel].erase(index);
    if (acquisitions.contains(memory)) lent_arguments[kernel][index] = memory;
    return next.clSetKernelArg(kernel, index, size, value);
}

cl_int release_kernel(cl_kernel kernel) {
    const auto held = lock();
    lent_arguments.erase(kernel);
    return next.clReleaseKernel(kernel);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    const auto held = lock();
    for (const auto& [index, memory] : lent_arguments[kernel]) {
        if (!acquisitions.contains(memory)) return breach("a kernel's argument is shared memory that no longer exists");
        if (const cl_int code = check_use(memory)) return code;
    }
    return next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waits, wait_list, event);
}

cl_int settle(const auto& was_waited_for) {
    const auto held = lock();
    for (auto& [memory, acquisition] : acquisitions) {
        if (acquisition.state != State::released || !was_waited_for(acquisition)) continue;
        acquisition.state = State::with_owner;
        if (const cl_int code = acquisition.owner->on_wait(acquisition.queue, memory)) return code;
    }
    return CL_SUCCESS;
}

cl_int finish(cl_command_queue queue) {
    if (const cl_int code = next.clFinish(queue)) return code;
    return settle([&](const Acquisition& acquisition) { return acquisition.queue == queue; });
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
    if (const cl_int code = next.clWaitForEvents(count, events)) return code;
    return settle(
        [&](const Acquisition& acquisition) { return std::count(events, events + count, acquisition.released) > 0; });
}

cl_int retain_memory(cl_mem memory) {
    const auto held = lock();
    if (const auto acquisition = acquisitions.find(memory); acquisition != acquisitions.end())
        ++acquisition->second.references;
    return next.clRetainMemObject(memory);
}

cl_int release_memory(cl_mem memory) {
    const auto held = lock();
    if (const auto acquisition = acquisitions.find(memory);
        acquisition != acquisitions.end() && --acquisition->second.references == 0) {
        const bool excused = is_lost(ask<cl_context>(next.clGetMemObjectInfo, memory, CL_MEM_CONTEXT));
        if (acquisition->second.state != State::with_owner && !excused) {
            breach("shared memory is destroyed before it was released and waited for");
        }
        if (!excused) acquisition->second.owner->check_alive();
        acquisitions.erase(acquisition);
    }
    return next.clReleaseMemObject(memory);
}

}  // namespace

void offer(cl_mem memory, std::unique_ptr<Owner> owner) {
    const auto held = lock();
    acquisitions[memory] = {.owner = std::move(owner)};
}

cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits, const cl_event* wait_list,
               cl_event* event) {
    const auto held = lock();
    for (cl_mem memory : std::span(objects, count)) {
        if (!acquisitions.contains(memory))
            return breach("memory that is not shared is acquired", CL_INVALID_GL_OBJECT);
        Acquisition& acquisition = acquisitions[memory];
        if (acquisition.state == State::acquired) return breach("shared memory is acquired twice");
        if (acquisition.state == State::released) return breach("nothing waited for the last release");
        if (const cl_int code = acquisition.owner->on_acquire(queue, memory)) return code;
        acquisition.state = State::acquired;
        log("acquire");
    }
    return next.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

cl_int release(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits, const cl_event* wait_list,
               cl_event* event) {
    const auto held = lock();
    if (const cl_int code = next.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event)) return code;
    for (cl_mem memory : std::span(objects, count)) {
        if (!acquisitions.contains(memory) || acquisitions[memory].state != State::acquired) {
            return breach("memory that is not acquired is released");
        }
        Acquisition& acquisition = acquisitions[memory];
        if (const cl_int code = acquisition.owner->check_alive()) return code;
        acquisition.state = State::released;
        acquisition.queue = queue;
        acquisition.released = event != nullptr ? *event : nullptr;
        log("release");
    }
    return CL_SUCCESS;
}

bool has_acquisitions(cl_context context) {
    const auto held = lock();
    return std::any_of(acquisitions.begin(), acquisitions.end(), [&](const auto& acquisition) {
        return ask<cl_context>(next.clGetMemObjectInfo, acquisition.first, CL_MEM_CONTEXT) == context;
    });
}

void corrupt_if_asked(std::span<unsigned char> picture) {
    if (!setting("CORRUPT").empty()) picture[0] ^= 0x80;
}

void add_acquisitions(cl_icd_dispatch& table) {
    next = table;
    using T = cl_icd_dispatch;
    guard_all<&T::clEnqueueReadBuffer, &T::clEnqueueWriteBuffer, &T::clEnqueueCopyBuffer, &T::clEnqueueFillBuffer,
              &T::clEnqueueReadBufferRect, &T::clEnqueueWriteBufferRect, &T::clEnqueueCopyBufferRect,
              &T::clEnqueueReadImage, &T::clEnqueueWriteImage, &T::clEnqueueCopyImage, &T::clEnqueueFillImage,
              &T::clEnqueueCopyImageToBuffer, &T::clEnqueueCopyBufferToImage, &T::clEnqueueMapBuffer,
              &T::clEnqueueMapImage>(table);
    table.clSetKernelArg = set_argument;
    table.clReleaseKernel = release_kernel;
    table.clEnqueueNDRangeKernel = launch;
    table.clFinish = finish;
    table.clWaitForEvents = wait_for_events;
    table.clRetainMemObject = retain_memory;
    table.clReleaseMemObject = release_memory;
}

}  // namespace gnomon::layer
