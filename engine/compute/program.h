#pragma once

#include <string>
#include <vector>

#include "engine/compute/context.h"

namespace gnomon {

struct Program {
    Owned<cl_program> handle;
    std::string log;         ///< of its compilation
    bool is_edited = false;  ///< whether a user wrote or changed any of its source
};

/// Compiles `source`, or loads what an earlier run compiled from the same source and options for the same device and
/// driver. `name` is for messages.
Program build_program(const Context& context, std::string_view name, const std::string& source,
                      const std::string& options, bool is_edited = false);

/// The compiler's warnings in a build log, each once, as "file:line:column: text".
std::vector<std::string> warnings_in(std::string_view log);

}  // namespace gnomon
