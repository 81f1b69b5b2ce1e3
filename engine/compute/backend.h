#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/compute/opencl.h"

namespace gnomon {

struct Allocation {
    size_t bytes = 0;
    size_t element_bytes = 1;
    std::string purpose;
};

/// What the compiler is given.
struct ProgramSource {
    std::string name;  ///< for messages
    std::string text;
    std::string options;
    bool is_edited = false;  ///< whether a user wrote or changed any of it
};

struct BuiltProgram {
    cl_program handle = nullptr;
    std::string log;
};

/// A kernel, and what the driver says about it.
struct LoadedKernel {
    cl_kernel handle = nullptr;  ///< null if the program has no such kernel
    uint32_t parameter_count = 0;
    size_t max_group_items = 0;
    size_t preferred_multiple = 1;
    uint64_t private_bytes = 0;
    uint64_t local_bytes = 0;
    std::array<size_t, 3> required_group{};
};

struct KernelRef {
    cl_kernel handle = nullptr;
    std::string_view name;  ///< a string literal, or else interned
    bool is_edited = false;
};

/// The shape of one launch.
struct NdRange {
    std::array<size_t, 3> global{};
    std::array<size_t, 3> local{};
    std::optional<std::array<size_t, 3>> offset;
    cl_mem counters = nullptr;  ///< the launcher's completion counters
    uint32_t counter = 0;       ///< the one that this launch adds to
    bool is_timed = false;
};

/// The OpenCL calls that buffers, programs and the launcher make, on one in-order queue. They are made either in this
/// process or in a worker process, so a handle has a meaning only for the backend that gave it. Any thread may call
/// `build`, and one at a time the rest. A call that only queues work may leave its error to a later call.
class Backend {
public:
    virtual ~Backend() = default;

    virtual cl_mem allocate(const Allocation& allocation) = 0;
    // Both wait until the copy is done.
    virtual void write(cl_mem memory, size_t offset, std::span<const std::byte> from) = 0;
    virtual void read(cl_mem memory, size_t offset, std::span<std::byte> to) = 0;
    virtual void fill(cl_mem memory, uint8_t byte, size_t bytes) = 0;
    virtual void copy(cl_mem from, cl_mem to, size_t bytes) = 0;

    virtual BuiltProgram build(const ProgramSource& source) = 0;
    virtual LoadedKernel load(cl_program program, const std::string& name) = 0;

    /// A null `value` asks for `size` bytes of local memory.
    virtual void set_argument(const KernelRef& kernel, uint32_t index, size_t size, const void* value) = 0;
    virtual void launch(const KernelRef& kernel, const NdRange& range) = 0;
    /// Waits for the launches that count in `counters`, and reads the first of those into `to`. Returns each launch's
    /// milliseconds on the device, or 0 if it was not timed.
    virtual std::vector<double> wait(cl_mem counters, std::span<std::byte> to) = 0;
    /// Lets those launches end, and forgets them and their errors.
    virtual void abandon(cl_mem counters) noexcept = 0;

    virtual void release(cl_mem memory) noexcept = 0;
    virtual void release(cl_program program) noexcept = 0;
    virtual void release(cl_kernel kernel) noexcept = 0;

    /// See `Context::take_output`.
    virtual std::string take_output() = 0;
    /// Ends all work. Only `release` may follow.
    virtual void close() noexcept = 0;
};

struct ReleaseThrough {
    std::shared_ptr<Backend> backend;

    template <class Handle>
    void operator()(Handle handle) const {
        backend->release(handle);
    }
};

/// Owns a handle that a backend gave, as in `Held<cl_mem>`.
template <class Handle>
using Held = std::unique_ptr<std::remove_pointer_t<Handle>, ReleaseThrough>;

}  // namespace gnomon
