#include "tests/layer/loans.h"

#include <algorithm>
#include <map>

namespace gnomon::layer {
namespace {

enum class State { with_owner, acquired, released };

struct Loan {
    std::unique_ptr<Lender> lender;
    State state = State::with_owner;
    int references = 1;
    cl_command_queue queue = nullptr;  ///< of the release
    cl_event released = nullptr;       ///< its event, if the program asked for one
};

cl_icd_dispatch next;
std::map<cl_mem, Loan> loans;
std::map<cl_kernel, std::map<cl_uint, cl_mem>> lent_arguments;

cl_int check_use(cl_mem memory) {
    const auto held = lock();
    const auto loan = loans.find(memory);
    if (loan == loans.end() || loan->second.state == State::acquired) return CL_SUCCESS;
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
    if (loans.contains(memory)) lent_arguments[kernel][index] = memory;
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
        if (!loans.contains(memory)) return breach("a kernel's argument is shared memory that no longer exists");
        if (const cl_int code = check_use(memory)) return code;
    }
    return next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waits, wait_list, event);
}

cl_int settle(const auto& was_waited_for) {
    const auto held = lock();
    for (auto& [memory, loan] : loans) {
        if (loan.state != State::released || !was_waited_for(loan)) continue;
        loan.state = State::with_owner;
        if (const cl_int code = loan.lender->on_wait(loan.queue, memory)) return code;
    }
    return CL_SUCCESS;
}

cl_int finish(cl_command_queue queue) {
    if (const cl_int code = next.clFinish(queue)) return code;
    return settle([&](const Loan& loan) { return loan.queue == queue; });
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
    if (const cl_int code = next.clWaitForEvents(count, events)) return code;
    return settle([&](const Loan& loan) { return std::count(events, events + count, loan.released) > 0; });
}

cl_int retain_memory(cl_mem memory) {
    const auto held = lock();
    if (const auto loan = loans.find(memory); loan != loans.end()) ++loan->second.references;
    return next.clRetainMemObject(memory);
}

cl_int release_memory(cl_mem memory) {
    const auto held = lock();
    if (const auto loan = loans.find(memory); loan != loans.end() && --loan->second.references == 0) {
        const bool excused = is_lost(ask<cl_context>(next.clGetMemObjectInfo, memory, CL_MEM_CONTEXT));
        if (loan->second.state != State::with_owner && !excused) {
            breach("shared memory is destroyed before it was released and waited for");
        }
        if (!excused) loan->second.lender->check_alive();
        loans.erase(loan);
    }
    return next.clReleaseMemObject(memory);
}

}  // namespace

void lend(cl_mem memory, std::unique_ptr<Lender> lender) {
    const auto held = lock();
    loans[memory] = {.lender = std::move(lender)};
}

cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits, const cl_event* wait_list,
               cl_event* event) {
    const auto held = lock();
    for (cl_mem memory : std::span(objects, count)) {
        if (!loans.contains(memory)) return breach("memory that is not shared is acquired", CL_INVALID_GL_OBJECT);
        Loan& loan = loans[memory];
        if (loan.state == State::acquired) return breach("shared memory is acquired twice");
        if (loan.state == State::released) return breach("nothing waited for the last release");
        if (const cl_int code = loan.lender->on_acquire(queue, memory)) return code;
        loan.state = State::acquired;
        log("acquire");
    }
    return next.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

cl_int release(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits, const cl_event* wait_list,
               cl_event* event) {
    const auto held = lock();
    if (const cl_int code = next.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event)) return code;
    for (cl_mem memory : std::span(objects, count)) {
        if (!loans.contains(memory) || loans[memory].state != State::acquired) {
            return breach("memory that is not acquired is released");
        }
        Loan& loan = loans[memory];
        if (const cl_int code = loan.lender->check_alive()) return code;
        loan.state = State::released;
        loan.queue = queue;
        loan.released = event != nullptr ? *event : nullptr;
        log("release");
    }
    return CL_SUCCESS;
}

bool has_loans(cl_context context) {
    const auto held = lock();
    return std::any_of(loans.begin(), loans.end(), [&](const auto& loan) {
        return ask<cl_context>(next.clGetMemObjectInfo, loan.first, CL_MEM_CONTEXT) == context;
    });
}

void corrupt_if_asked(std::span<unsigned char> picture) {
    if (!setting("CORRUPT").empty()) picture[0] ^= 0x80;
}

void add_loans(cl_icd_dispatch& table) {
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
