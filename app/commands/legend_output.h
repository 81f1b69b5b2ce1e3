#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/render/film/legend.h"

namespace gnomon {

/// Prints to standard error, with colour swatches if that is a terminal.
void print_legend(const Legend& legend);

nlohmann::ordered_json json_of(const Legend& legend);

}  // namespace gnomon
