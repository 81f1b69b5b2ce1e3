#pragma once

#include "engine/settings/settings.h"

namespace gnomon {

struct Edit;

/// A scene, and how it is lit and looked at. The camera, lights and transport that count are those of `settings`. The
/// scene's are only what its file said.
struct Document {
    Scene scene;
    Settings settings;

    /// Returns the edit that takes it back.
    Edit apply(Edit edit);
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
