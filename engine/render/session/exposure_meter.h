#pragma once

#include "engine/render/integrators/renderer.h"

namespace gnomon {

/// The stops that auto-exposure adds to the settings' exposure. That is 0 if it is off, or unless the picture is far
/// too dark or too bright. It meters a small picture of its own, so the result does not depend on the resolution.
float metered_adaptation(Renderer& renderer, const Settings& settings, Size picture);

}  // namespace gnomon
