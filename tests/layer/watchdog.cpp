#include <algorithm>
#include <vector>

#include "tests/layer/layer.h"

namespace gnomon::layer {
namespace {

cl_icd_dispatch next;

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    const std::string limit = setting("WATCHDOG");
    std::vector<size_t> kept(global, global + axes);
    // Groups run row by row, so the last axis is cut first. One group always runs.
    for (size_t axis = axes; !limit.empty() && axis-- > 0;) {
        size_t items = 1;
        for (const size_t side : kept) items *= side;
        if (items <= std::stoull(limit)) break;
        const size_t group = local != nullptr ? local[axis] : 1;
        kept[axis] = std::max<size_t>(group, std::stoull(limit) / (items / kept[axis]) / group * group);
    }
    if (!std::equal(kept.begin(), kept.end(), global)) {
        log("truncate: " + ask_text(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME));
    }
    return next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, kept.data(), local, waits, wait_list, event);
}

}  // namespace

void add_watchdog(cl_icd_dispatch& table) {
    next = table;
    table.clEnqueueNDRangeKernel = launch;
}

}  // namespace gnomon::layer
