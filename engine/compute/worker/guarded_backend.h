#pragma once

#include <map>
#include <mutex>

#include "engine/compute/local_backend.h"
#include "engine/compute/worker/guarded_buffer.h"
#include "engine/compute/worker/watchdog.h"

namespace gnomon::worker {

/// The backend inside a worker. It guards every buffer, and runs one launch at a time, so that a fault has one kernel
/// to blame. At a fault it records the incident and ends the process.
class GuardedBackend : public LocalBackend {
public:
    GuardedBackend(Device device, double time_limit_s, Incident& incident);

    Watchdog& watchdog() { return watchdog_; }

    cl_mem allocate(const Allocation& allocation) override;
    void write(cl_mem memory, size_t offset, std::span<const std::byte> from) override;
    BuiltProgram build(const ProgramSource& source) override;
    void set_argument(const KernelRef& kernel, uint32_t index, size_t size, const void* value) override;
    void launch(const KernelRef& kernel, const NdRange& range) override;
    std::vector<double> wait(cl_mem counters, std::span<std::byte> to) override;
    using LocalBackend::release;
    void release(cl_mem memory) noexcept override;
    std::string take_output() override { return platform::take_captured_output(); }

private:
    cl_mem allocate_in_pages(GuardedBuffer& buffer) const;
    cl_mem allocate_as_sub_buffer(GuardedBuffer& buffer) const;
    void run(const KernelRef& kernel, NdRange range);
    void check_suspected_buffers();
    void check_zone(const GuardedBuffer& buffer, int64_t offset, size_t bytes);
    void record_access_at(uintptr_t address, AccessKind kind);
    bool can_blame_kernel(cl_int code) const;
    [[noreturn]] void end_with(FaultCause cause, cl_int code);

    Incident& incident_;
    /// The watchdog reads the buffers after a crash, so they are added and removed under this lock.
    std::mutex buffers_mutex_;
    std::map<cl_mem, GuardedBuffer> buffers_;
    std::vector<std::byte> zone_;
    Watchdog watchdog_;
};

}  // namespace gnomon::worker
