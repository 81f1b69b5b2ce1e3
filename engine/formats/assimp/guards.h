#pragma once

#include "engine/formats/assimp/convert.h"

/// Checks for the faults that assimp does not report.
namespace gnomon::imported {

/// Throws if most faces lie so far from the origin that single precision would distort them.
void require_enough_precision(const aiScene& source, const std::vector<PlacedNode>& nodes);

}  // namespace gnomon::imported
