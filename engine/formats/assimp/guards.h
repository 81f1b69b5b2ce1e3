#pragma once

#include "engine/formats/assimp/convert.h"
#include "engine/formats/formats.h"

/// Checks for the faults that assimp does not report.
namespace gnomon::imported {

/// Runs `import` in isolation first, and throws if that crashes, as assimp does on some damaged files and
/// on a cycle of COLLADA nodes. A large file is not worth reading twice, and goes unchecked.
void rehearse(const Input& input, const std::function<void()>& import);

/// Throws if single precision is too coarse for most of the faces, where they lie.
void require_unsnapped(const aiScene& source, const std::vector<PlacedNode>& nodes);

}  // namespace gnomon::imported
