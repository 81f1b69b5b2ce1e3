#pragma once

#include <vector>

#include "engine/user_kernel/tokens.h"

namespace gnomon::checking {

/// The lines of `edited` whose code is new in their file. Where lines were only removed, the one that follows them.
std::vector<SourceLine> edited_lines(const Tokens& original, const Tokens& edited);

}  // namespace gnomon::checking
