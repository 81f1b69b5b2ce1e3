#pragma once

#include "engine/formats/formats.h"

/// Checks for the faults that assimp does not report.
namespace gnomon::imported {

/// Runs `import` in isolation first, and throws if that crashes, as assimp does on some damaged files and
/// on a cycle of COLLADA nodes. A large file is not worth reading twice, and goes unchecked.
void rehearse(const Input& input, const std::function<void()>& import);

/// Refuses an OFF file that is cut short or has an index out of range. assimp would make up what is missing.
void check_off(std::string_view bytes);

}  // namespace gnomon::imported
