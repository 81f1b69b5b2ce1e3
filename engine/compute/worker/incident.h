#pragma once

#include <array>
#include <exception>

#include "engine/compute/finding.h"
#include "engine/platform/worker.h"

namespace gnomon::worker {

/// Text of a fixed capacity, which can lie in shared memory.
class ShortText {
public:
    void set(std::string_view text) { length_ = static_cast<uint8_t>(text.copy(letters_.data(), letters_.size())); }
    std::string_view view() const { return {letters_.data(), length_}; }

private:
    std::array<char, 255> letters_;
    uint8_t length_;
};

/// What the worker is doing, and why it ended. It lies in shared memory and starts as zeros, so the parent can read it
/// even after a crash that gave no warning.
struct Incident {
    ShortText running;    ///< the kernel of the launch in progress, if any
    ShortText edited;     ///< the last edited kernel that was launched
    ShortText compiling;  ///< an edited program that is being built, if any

    FaultCause cause;
    int32_t code;  ///< OpenCL's, if the driver reported the fault
    // For a stray access; see `StrayAccess`.
    ShortText buffer;
    uint64_t buffer_bytes;
    uint64_t element_bytes;
    int64_t offset;
    AccessKind access;
};

/// How long a compiler may work, and how long a built-in kernel may go without progress.
double generous_limit_s(double time_limit_s);

/// The error for a worker that has ended: a `KernelFault` if an edited kernel is to blame, or else a `DeviceError`.
std::exception_ptr error_for(const Incident& incident, const platform::Exit& exit, std::string_view device,
                             double time_limit_s);

}  // namespace gnomon::worker
