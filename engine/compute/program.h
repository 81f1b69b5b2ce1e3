#pragma once

#include <string>

#include "engine/compute/context.h"

namespace gnomon {

struct Program {
    Owned<cl_program> handle;
    std::string log;  ///< of its compilation
};

/// Compiles `source`, or loads what an earlier run compiled from the same source and options for the same device and
/// driver. `name` is for messages.
Program build_program(const Context& context, std::string_view name, const std::string& source,
                      const std::string& options);

}  // namespace gnomon
