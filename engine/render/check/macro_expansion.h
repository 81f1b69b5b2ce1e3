#pragma once

#include <string>

#include "engine/compute/macros.h"

namespace gnomon::checking {

/// Expands the uses of a source's plain macros that hide a loop or a subscript, so that those can be instrumented. All
/// stays on its line. A macro is left alone if it is defined twice, pastes or quotes tokens, or is among `given`.
std::string with_macros_expanded(std::string source, const MacroChoices& given);

}  // namespace gnomon::checking
