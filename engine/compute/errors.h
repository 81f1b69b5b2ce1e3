#pragma once

#include <cstdint>
#include <string>

#include "engine/support/error.h"

namespace gnomon {

/// The driver reported a failure, after which the context may be unusable. A new `RayTracer` starts afresh.
class DeviceError : public Error {
public:
    DeviceError(const std::string& message, int32_t code) : Error(message), code_(code) {}
    /// OpenCL's, such as -5 for CL_OUT_OF_RESOURCES.
    int32_t code() const { return code_; }

private:
    int32_t code_;
};

/// A kernel's source does not compile. The message holds the compiler's, with file and line.
class BuildError : public Error {
public:
    using Error::Error;
};

/// The planner refused a work-group. The message gives the limit and a shape that fits.
class RefusedLaunch : public Error {
public:
    using Error::Error;
};

}  // namespace gnomon
