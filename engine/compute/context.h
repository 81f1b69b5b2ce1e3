#pragma once

#include <span>

#include "engine/compute/backend.h"
#include "engine/compute/device.h"
#include "engine/compute/isolation.h"

namespace gnomon {

/// One device, ready for work: its OpenCL context and its one in-order queue.
class Context {
public:
    /// `properties` are key and value pairs, with no closing zero. The platform is added to them.
    explicit Context(Device device, std::span<const cl_context_properties> properties = {});
    /// Opens the device in a worker, if this program can start one. After a `KernelFault` the worker may be gone, and
    /// every call then throws that fault again.
    Context(Device device, const Isolation& isolation);
    /// Waits for the queue, or ends the worker.
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    const Device& device() const { return device_; }
    const std::shared_ptr<Backend>& backend() const { return backend_; }
    bool is_isolated() const { return context_ == nullptr; }

    // Both are null if the context is isolated.
    cl_context handle() const { return context_; }
    cl_command_queue queue() const { return queue_; }

    /// What the kernels that were waited for have printed since the last call, up to a megabyte. It is empty unless the
    /// context is isolated, since their output then goes to standard output.
    std::string take_output() const { return backend_->take_output(); }

private:
    void open_here(std::span<const cl_context_properties> properties);

    Device device_;
    std::shared_ptr<Backend> backend_;
    cl_context context_ = nullptr;
    cl_command_queue queue_ = nullptr;
};

}  // namespace gnomon
