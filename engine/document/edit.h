#pragma once

#include <map>

#include "engine/document/document.h"

namespace gnomon {

/// What of the camera is set up, and not flown.
struct Lens {
    double fov = 0;
    double aperture = 0;
    double focus = 0;

    bool operator==(const Lens&) const = default;
};

/// New values for some parts of a document. Flying, and the choice of view and mode, are no edits.
struct Edit {
    std::optional<std::vector<Light>> lights;  ///< if there are more or fewer
    std::map<uint32_t, Light> light_changes;   ///< or else, by number
    std::optional<Environment> environment;
    std::optional<std::optional<Ground>> ground;
    std::optional<dvec3> zenith;
    std::optional<Camera> camera;  ///< it turns with the zenith
    std::optional<Lens> lens;
    std::optional<float> exposure;
    std::optional<bool> auto_exposure;
    std::optional<std::vector<NamedCamera>> cameras;
    std::optional<Transport> transport;  ///< but for its mode
    // By number. An object keeps its name and bounds, and a material its name and textures.
    std::map<uint32_t, Object> objects;
    std::map<uint32_t, Material> materials;

    bool empty() const { return *this == Edit{}; }
    /// Whether the device's copy of the scene is stale after it.
    bool changes_scene() const { return !objects.empty() || !materials.empty(); }
    bool operator==(const Edit&) const = default;
};

/// What turns `from` into `to`. The two have the same objects and materials.
Edit edit_between(const Document& from, const Document& to);
Edit edit_between(const Settings& a, const Settings& b);

/// The same edit for the scene as it was read again. It lacks the objects and materials that are gone.
Edit renumbered(Edit edit, const Renumbering& numbers);

}  // namespace gnomon
