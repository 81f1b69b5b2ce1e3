#pragma once

#include "engine/options/options.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// Runs `render --sequence`. `peers` may be null.
void render_sequence(const Options& options, Peers* peers);

}  // namespace gnomon
