#pragma once

#include "engine/render/settings.h"

namespace gnomon {

/// A scene, and how it is lit and looked at.
struct Document {
    Scene scene;
    Settings settings;
};

/// The scene with all that a scene file keeps of the settings. `settings_for` is the way back.
Scene scene_to_save(const Document& document);

/// For each of a scene's objects and materials, the number of its namesake in another scene, if that has one.
struct Renumbering {
    Renumbering(const Scene& from, const Scene& to);

    std::vector<std::optional<uint32_t>> objects;
    std::vector<std::optional<uint32_t>> materials;
};

}  // namespace gnomon
