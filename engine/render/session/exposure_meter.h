#pragma once

#include "engine/render/integrators/renderer.h"

namespace gnomon {

/// The stops that the automatic exposure adds to the settings' own. That is 0 if it is off, and for all but pictures
/// that are far too dark or too bright. It traces a small picture of its own, so the answer is the same at any size.
float metered_adaptation(Renderer& renderer, const Settings& settings, Size picture);

}  // namespace gnomon
