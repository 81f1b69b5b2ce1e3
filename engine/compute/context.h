#pragma once

#include <span>

#include "engine/compute/device.h"
#include "engine/compute/opencl.h"

namespace gnomon {

/// One device, ready for work: its OpenCL context and its one in-order queue.
class Context {
public:
    /// `properties` are key and value pairs, with no closing zero. The platform is added to them.
    explicit Context(Device device, std::span<const cl_context_properties> properties = {});
    /// Waits for the queue first.
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    const Device& device() const { return device_; }
    cl_context handle() const { return context_.get(); }
    cl_command_queue queue() const { return queue_.get(); }

    /// What kernels have printed since the last call. It is empty if their output goes to standard output.
    std::string take_output() const { return {}; }

private:
    Device device_;
    Owned<cl_context> context_;
    Owned<cl_command_queue> queue_;
};

}  // namespace gnomon
