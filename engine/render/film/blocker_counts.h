#pragma once

#include <map>

#include "engine/render/film/rows.h"
#include "engine/render/settings.h"

namespace gnomon {

struct Film;

/// How many pixels lie in the shadow of each object.
using BlockerCounts = std::map<uint32_t, size_t>;

/// Adds the counts of the `blocker` view in some rows of a finished film. It reads nothing back if that view is not
/// shown.
void count_blockers(const Settings& settings, const Film& film, Rows rows, BlockerCounts& counts);

}  // namespace gnomon
