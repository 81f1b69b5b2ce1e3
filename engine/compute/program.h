#pragma once

#include <string>

#include "engine/compute/context.h"

namespace gnomon {

/// A kernel's source does not compile. The message holds the compiler's, with file and line.
class BuildError : public Error {
public:
    using Error::Error;
};

/// Compiles `source`, or loads what an earlier run compiled from the same source and options for the same device and
/// driver. `name` is for messages.
Owned<cl_program> build_program(const Context& context, std::string_view name, const std::string& source,
                                const std::string& options);

}  // namespace gnomon
