#pragma once

#include <future>

#include "engine/render/session/still.h"

namespace gnomon {

/// Some rows of a still, whose samples are on a film. The film may have a margin of further rows for the denoiser.
struct StillTile {
    Renderer& renderer;
    Film& film;
    Rows rows;
    uint32_t samples;
};

/// Allocates all that the form holds. A large still is then cleared on another thread, since its page faults take as
/// long as a GPU's samples do. Get the future before touching the pixels.
std::future<void> start_blank_still(const Settings& settings, Size size, StillForm form, Still& still);

/// Denoises the tile if the settings say so, and puts it into the still.
void finish_tile(const StillTile& tile, const Settings& settings, StillForm form, Still& still);

}  // namespace gnomon
