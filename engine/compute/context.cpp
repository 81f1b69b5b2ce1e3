#include "engine/compute/context.h"

namespace gnomon {

Context::Context(Device device, std::span<const cl_context_properties> properties) : device_(std::move(device)) {
    std::vector<cl_context_properties> all(properties.begin(), properties.end());
    all.push_back(CL_CONTEXT_PLATFORM);
    all.push_back(reinterpret_cast<cl_context_properties>(device_.platform));
    all.push_back(0);
    cl_int code = CL_SUCCESS;
    context_.reset(clCreateContext(all.data(), 1, &device_.id, nullptr, nullptr, &code));
    check(code, fmt::format("open {}", device_.name));
    queue_.reset(clCreateCommandQueue(handle(), device_.id, CL_QUEUE_PROFILING_ENABLE, &code));
    check(code, fmt::format("make a queue on {}", device_.name));
}

Context::~Context() {
    clFinish(queue());
}

}  // namespace gnomon
