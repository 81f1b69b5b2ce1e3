#include "tests/layer/raw_kernel.h"

#include "engine/compute/device_choice.h"

namespace gnomon::test {

RawKernel::RawKernel(const Context& context, const char* source, const char* name) : queue_(context.queue()) {
    cl_int code = CL_SUCCESS;
    const Owned<cl_program> program(clCreateProgramWithSource(context.handle(), 1, &source, nullptr, &code));
    check(code, "load a test's kernel");
    check(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr), "build a test's kernel");
    kernel_.reset(clCreateKernel(program.get(), name, &code));
    check(code, "find a test's kernel");
}

cl_int RawKernel::launch(Size global, Size group, cl_event* event) const {
    const std::array<size_t, 2> items{global.width, global.height};
    const std::array<size_t, 2> local{group.width, group.height};
    return clEnqueueNDRangeKernel(queue_, handle(), 2, nullptr, items.data(), local.data(), 0, nullptr, event);
}

Device pocl_device() {
    return choose_device(list_devices(), "Portable Computing Language");
}

}  // namespace gnomon::test
