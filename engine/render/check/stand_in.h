// The simulator's race detector takes 48 bytes for each byte of every buffer, so it is given a small likeness of the
// scene.
#pragma once

#include "engine/settings/settings.h"

namespace gnomon::checking {

/// The scene's largest few thousand triangles, with their objects and materials, and with tiny textures. Instances are
/// baked and objects are not moved, because the simulator would take minutes to build a TLAS.
Scene stand_in_for(const Scene& scene);

/// The settings with a tiny panorama, and with the default launch but for the work-group.
Settings stand_in_for(const Settings& settings, std::optional<Size> group);

/// A picture of that many work-groups, or the picture itself where it is smaller. Its last work-groups stick out by as
/// much as the picture's do.
Size stand_in_for(Size picture, Size group, Size groups);

}  // namespace gnomon::checking
