#include <map>
#include <set>
#include <type_traits>

#include "tests/layer/layer.h"

namespace gnomon::layer {
namespace {

/// Counts toward the N of a setting that reads "N:REST".
class Countdown {
public:
    explicit Countdown(const char* name) : name_(name) {}

    /// Returns REST, or nothing if the setting is off.
    std::string rest() {
        if (setting(name_) != value_ || setting("LOG") != log_) count_ = 0;
        value_ = setting(name_);
        log_ = setting("LOG");
        return value_.substr(value_.find(':') + 1);
    }

    bool reaches_n() { return ++count_ == std::stoull(value_); }

private:
    const char* name_;
    std::string value_;
    std::string log_;
    unsigned long long count_ = 0;
};

cl_icd_dispatch next;
Countdown calls("FAULT");
Countdown launches("LATE_FAULT");
std::map<cl_context, cl_int> lost;
/// The contexts in which a kernel has failed, which the program learns when it next waits.
std::set<cl_context> doomed;
/// The events of the failed launch and of the launches after it.
std::map<cl_event, cl_context> failed_events;

cl_context context_of(cl_context context) {
    return context;
}
cl_context context_of(cl_command_queue queue) {
    return ask<cl_context>(next.clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
}
cl_context context_of(cl_mem memory) {
    return ask<cl_context>(next.clGetMemObjectInfo, memory, CL_MEM_CONTEXT);
}
cl_context context_of(cl_program program) {
    return ask<cl_context>(next.clGetProgramInfo, program, CL_PROGRAM_CONTEXT);
}
cl_context context_of(cl_kernel kernel) {
    return ask<cl_context>(next.clGetKernelInfo, kernel, CL_KERNEL_CONTEXT);
}
cl_context context_of(cl_event event) {
    return ask<cl_context>(next.clGetEventInfo, event, CL_EVENT_CONTEXT);
}

/// The error code to inject into the call, or CL_SUCCESS.
cl_int verdict(const char* call, cl_context context) {
    const auto held = lock();
    crash_if_asked(call);
    if (lost.contains(context)) return lost[context];
    const std::string plan = calls.rest();
    if (plan.empty() || !calls.reaches_n()) return CL_SUCCESS;
    log(std::string("fault: ") + call);
    if (plan.ends_with(":lost") && context != nullptr) lost[context] = std::stoi(plan);
    return std::stoi(plan);
}

/// For a blocking call: whether it discovers that a kernel has failed.
bool discovers_failure(cl_context context) {
    const auto held = lock();
    if (!doomed.contains(context)) return false;
    lost.emplace(context, CL_OUT_OF_RESOURCES);
    return true;
}

template <auto entry>
constexpr bool is(auto other) {
    if constexpr (std::is_same_v<decltype(entry), decltype(other)>) return entry == other;
    return false;
}

/// The transfers whose third parameter asks them to block.
template <auto entry>
constexpr bool may_block =
    is<entry>(&cl_icd_dispatch::clEnqueueReadBuffer) || is<entry>(&cl_icd_dispatch::clEnqueueWriteBuffer) ||
    is<entry>(&cl_icd_dispatch::clEnqueueMapBuffer) || is<entry>(&cl_icd_dispatch::clEnqueueReadImage) ||
    is<entry>(&cl_icd_dispatch::clEnqueueWriteImage);

template <auto entry, class Result, class First, class... Rest>
void make_fallible(cl_icd_dispatch& table, Result (* /*shape*/)(First, Rest...), const char* name) {
    static const char* const call = name;
    table.*entry = [](First first, Rest... rest) -> Result {
        cl_context context = context_of(first);
        if constexpr (may_block<entry>) {
            if (std::get<1>(std::tuple(rest...))) discovers_failure(context);
        }
        const cl_int code = verdict(call, context);
        if (code == CL_SUCCESS) return (next.*entry)(first, rest...);
        if constexpr (std::is_same_v<Result, cl_int>) {
            return code;
        } else {
            return failure(code, last_of(rest...));
        }
    };
}

cl_context create_context(const cl_context_properties* list, cl_uint count, const cl_device_id* devices,
                          void (*notify)(const char*, const void*, size_t, void*), void* user, cl_int* report) {
    if (const cl_int code = verdict("clCreateContext", nullptr)) return failure(code, report);
    cl_context context = next.clCreateContext(list, count, devices, notify, user, report);
    const auto held = lock();
    // The new context may have the address of one that was released.
    lost.erase(context);
    doomed.erase(context);
    std::erase_if(failed_events, [&](const auto& entry) { return entry.second == context; });
    return context;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    cl_context context = context_of(queue);
    if (const cl_int code = verdict("clEnqueueNDRangeKernel", context)) return code;
    const auto held = lock();
    const std::string name = launches.rest();
    if (name == ask_text(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME) && launches.reaches_n()) {
        log("fault: " + name);
        doomed.insert(context);
    }
    if (!doomed.contains(context)) {
        return next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waits, wait_list, event);
    }
    const cl_int code = next.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    if (event != nullptr) failed_events[*event] = context;
    return code;
}

// The blocking calls always wait, whatever they report, because a really lost context would not go on writing to the
// program's memory.
cl_int finish(cl_command_queue queue) {
    const cl_int code = next.clFinish(queue);
    if (const cl_int fault = verdict("clFinish", context_of(queue))) return fault;
    discovers_failure(context_of(queue));  // clFinish has no error code for that
    return code;
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
    const cl_int code = next.clWaitForEvents(count, events);
    if (code != CL_SUCCESS) return code;
    if (discovers_failure(context_of(events[0]))) return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return verdict("clWaitForEvents", context_of(events[0]));
}

bool has_failed(cl_event event) {
    const auto held = lock();
    cl_context context = context_of(event);
    return failed_events.contains(event) && failed_events[event] == context && discovers_failure(context);
}

cl_int event_info(cl_event event, cl_event_info what, size_t room, void* value, size_t* size) {
    if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && has_failed(event)) {
        return Reply{room, value, size}.with<cl_int>(CL_OUT_OF_RESOURCES);
    }
    if (const cl_int code = verdict("clGetEventInfo", context_of(event))) return code;
    return next.clGetEventInfo(event, what, room, value, size);
}

}  // namespace

bool is_lost(cl_context context) {
    const auto held = lock();
    return lost.contains(context);
}

#define FALLIBLE(call) make_fallible<&cl_icd_dispatch::call>(table, table.call, #call)

void add_faults(cl_icd_dispatch& table) {
    next = table;
    table.clCreateContext = create_context;
    table.clEnqueueNDRangeKernel = launch;
    table.clFinish = finish;
    table.clWaitForEvents = wait_for_events;
    table.clGetEventInfo = event_info;
    FALLIBLE(clCreateCommandQueue);
    FALLIBLE(clCreateBuffer);
    FALLIBLE(clCreateBufferWithProperties);
    FALLIBLE(clCreateSubBuffer);
    FALLIBLE(clCreateImage);
    FALLIBLE(clCreateFromGLTexture);
    FALLIBLE(clGetMemObjectInfo);
    FALLIBLE(clGetImageInfo);
    FALLIBLE(clCreateProgramWithSource);
    FALLIBLE(clCreateProgramWithBinary);
    FALLIBLE(clBuildProgram);
    FALLIBLE(clGetProgramInfo);
    FALLIBLE(clGetProgramBuildInfo);
    FALLIBLE(clCreateKernel);
    FALLIBLE(clSetKernelArg);
    FALLIBLE(clGetKernelInfo);
    FALLIBLE(clGetKernelWorkGroupInfo);
    FALLIBLE(clGetEventProfilingInfo);
    FALLIBLE(clFlush);
    FALLIBLE(clEnqueueReadBuffer);
    FALLIBLE(clEnqueueWriteBuffer);
    FALLIBLE(clEnqueueCopyBuffer);
    FALLIBLE(clEnqueueFillBuffer);
    FALLIBLE(clEnqueueReadImage);
    FALLIBLE(clEnqueueWriteImage);
    FALLIBLE(clEnqueueFillImage);
    FALLIBLE(clEnqueueMapBuffer);
    FALLIBLE(clEnqueueUnmapMemObject);
    FALLIBLE(clEnqueueMarkerWithWaitList);
    FALLIBLE(clEnqueueBarrierWithWaitList);
    FALLIBLE(clEnqueueAcquireGLObjects);
    FALLIBLE(clEnqueueReleaseGLObjects);
}

}  // namespace gnomon::layer
