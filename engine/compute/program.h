#pragma once

#include <string>

#include "engine/compute/context.h"

namespace gnomon {

/// Compiles `source`, or loads what an earlier run compiled from the same source and options for the same device and
/// driver. `name` is for messages.
Owned<cl_program> build_program(const Context& context, std::string_view name, const std::string& source,
                                const std::string& options);

}  // namespace gnomon
