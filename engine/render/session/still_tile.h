#pragma once

#include "engine/render/session/still.h"

namespace gnomon {

/// Some rows of a still, whose samples are on a film. The film may have a margin of further rows for the denoiser.
struct StillTile {
    Renderer& renderer;
    Film& film;
    Rows rows;
    uint32_t samples;
};

/// An empty still with room for all that its form holds.
Still blank_still(const Settings& settings, Size size, StillForm form);

/// Denoises the tile if the settings say so, and puts it into the still.
void finish_tile(const StillTile& tile, const Settings& settings, StillForm form, Still& still);

}  // namespace gnomon
