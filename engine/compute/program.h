#pragma once

#include <string>
#include <vector>

#include "engine/compute/backend.h"
#include "engine/compute/device.h"

namespace gnomon {

/// Compiles the source, or loads what an earlier run compiled from the same text and options for the same device and
/// driver. The caller owns the program.
BuiltProgram build_program(cl_context context, const Device& device, const ProgramSource& input);

/// NVIDIA's compiler ignores #line, and counts the lines of the whole source. This follows the directives for it.
std::string with_true_lines(std::string_view log, std::string_view source);

/// The compiler's warnings in a build log, each once, as "file:line:column: text".
std::vector<std::string> warnings_in(std::string_view log);

}  // namespace gnomon
