#pragma once

#include "app/commands/json_output.h"
#include "engine/render/legend.h"
#include "engine/render/still.h"

namespace gnomon {

/// On standard error, with the colours themselves if that is a terminal.
void print_legend(const Legend& legend);

Json json_of(const Legend& legend);

enum class Corner : uint8_t { top_left, top_right };

/// On a picture for the eye. What does not fit is cut off.
void draw_legend(const Legend& legend, Corner corner, Still& still);

}  // namespace gnomon
