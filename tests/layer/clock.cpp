#include <map>
#include <sstream>

#include "tests/layer/layer.h"

namespace gnomon::layer {
namespace {

cl_icd_dispatch next;
std::map<cl_event, cl_ulong> durations_ns;

/// A launch's made-up duration, from the first of CLOCK's rules that matches its name.
cl_ulong duration_ns(const std::string& name, size_t items) {
    std::istringstream rules(setting("CLOCK"));
    for (std::string rule; std::getline(rules, rule, ',');) {
        const size_t equals = rule.find('=');
        if (!name.starts_with(rule.substr(0, equals))) continue;
        return std::stoull(rule.substr(equals + 1)) + items * std::stoull(rule.substr(rule.find('+') + 1));
    }
    return 1000;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    const cl_int code =
        next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waits, wait_list, event);
    if (code != CL_SUCCESS || event == nullptr || setting("CLOCK").empty()) return code;
    std::string name = ask_text(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
    if (local != nullptr && axes > 1) name += ' ' + std::to_string(local[0]) + 'x' + std::to_string(local[1]) + ' ';
    size_t items = 1;
    for (cl_uint axis = 0; axis < axes; ++axis) items *= global[axis];
    const auto held = lock();
    durations_ns[*event] = duration_ns(name, items);
    return code;
}

cl_int profiling_info(cl_event event, cl_profiling_info what, size_t room, void* value, size_t* size) {
    const auto held = lock();
    if (setting("CLOCK").empty() || !durations_ns.contains(event))
        return next.clGetEventProfilingInfo(event, what, room, value, size);
    return Reply{room, value, size}.with<cl_ulong>(what == CL_PROFILING_COMMAND_END ? durations_ns[event] : 0);
}

}  // namespace

void add_clock(cl_icd_dispatch& table) {
    next = table;
    table.clEnqueueNDRangeKernel = launch;
    table.clGetEventProfilingInfo = profiling_info;
}

}  // namespace gnomon::layer
