#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/render/film/legend.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// On standard error, with the colours themselves if that is a terminal.
void print_legend(const Legend& legend);

nlohmann::ordered_json json_of(const Legend& legend);

enum class Corner : uint8_t { top_left, top_right };

/// On a picture for the eye. What does not fit is cut off.
void draw_legend(const Legend& legend, Corner corner, Still& still);

}  // namespace gnomon
