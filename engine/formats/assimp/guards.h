#pragma once

#include "engine/formats/assimp/convert.h"
#include "engine/formats/formats.h"

/// Checks for the faults that assimp does not report.
namespace gnomon::imported {

/// Runs `import` in a child process first, and throws if it crashes there, as assimp does on some damaged files and on
/// a cycle of COLLADA nodes. A large file is not worth reading twice, so it is not checked.
void trial_import(const Input& input, const std::function<void()>& import);

/// Throws if most faces lie so far from the origin that single precision would distort them.
void require_enough_precision(const aiScene& source, const std::vector<PlacedNode>& nodes);

}  // namespace gnomon::imported
