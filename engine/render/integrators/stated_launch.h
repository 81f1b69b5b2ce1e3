#pragma once

#include "engine/render/integrators/renderer.h"

namespace gnomon {

/// A scene file may come from another machine. Takes out of the settings those of its launches that this device
/// refuses, and returns a warning for each. What the user has set in this run stays, refused or not.
std::vector<std::string> drop_refused_launches(Renderer& renderer, Size picture, Settings& settings);

}  // namespace gnomon
