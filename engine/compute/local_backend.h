#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/device.h"

namespace gnomon {

/// Calls the driver in this process.
class LocalBackend : public Backend {
public:
    /// `properties` are key and value pairs, with no closing zero. The platform is added to them.
    explicit LocalBackend(Device device, std::span<const cl_context_properties> properties = {});

    const Device& device() const { return device_; }
    cl_context context() const { return context_.get(); }
    cl_command_queue queue() const { return queue_.get(); }

    cl_mem allocate(const Allocation& allocation) override { return create_buffer(allocation, allocation.bytes); }
    void write(cl_mem memory, size_t offset, std::span<const std::byte> from) override;
    void read(cl_mem memory, size_t offset, std::span<std::byte> to) override;
    void fill(cl_mem memory, uint8_t byte, size_t bytes) override { fill_part(memory, byte, 0, bytes); }
    void copy(cl_mem from, cl_mem to, size_t bytes) override;
    BuiltProgram build(const ProgramSource& source) override;
    LoadedKernel load(cl_program program, const std::string& name) override;
    void set_argument(const KernelRef& kernel, uint32_t index, size_t size, const void* value) override;
    void launch(const KernelRef& kernel, const NdRange& range) override;
    std::vector<double> wait(cl_mem counters, std::span<std::byte> to) override;
    void abandon(cl_mem counters) noexcept override;
    void release(cl_mem memory) noexcept override { Release()(memory); }
    void release(cl_program program) noexcept override { Release()(program); }
    void release(cl_kernel kernel) noexcept override { Release()(kernel); }
    std::string take_output() override { return {}; }
    void close() noexcept override { clFinish(queue()); }

protected:
    /// A buffer of `bytes` for the allocation. It lies in `host_memory`, if that is given.
    cl_mem create_buffer(const Allocation& allocation, size_t bytes, void* host_memory = nullptr) const;
    void fill_part(cl_mem memory, uint8_t byte, size_t offset, size_t bytes) const;
    /// The event of the last launch, which must have been timed.
    cl_event last_event() const { return queued_.back().event.get(); }

private:
    struct Queued {
        std::string_view kernel;
        cl_mem counters;
        Owned<cl_event> event;  ///< null if it is not timed
    };

    /// Throws for the first queued kernel that has failed, if any has.
    void throw_if_any_failed() const;
    void forget(cl_mem counters);

    Device device_;
    Owned<cl_context> context_;
    Owned<cl_command_queue> queue_;
    std::vector<Queued> queued_;
};

/// Such as CL_RUNNING, or an error's code. A null event is complete.
cl_int status_of(cl_event event);

}  // namespace gnomon
