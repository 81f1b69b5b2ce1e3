#pragma once

#include <span>
#include <vector>

#include "kernels/path_types.h"

namespace gnomon {

/// Draws each index as often as its weight says. If all are 0, it draws them evenly.
std::vector<shared::Alias> alias_table(std::span<const double> weights);

}  // namespace gnomon
