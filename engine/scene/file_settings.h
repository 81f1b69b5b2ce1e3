#pragma once

#include <map>

#include "engine/scene/camera.h"
#include "engine/scene/field_value.h"

namespace gnomon {

/// What a scene's files state about how to light it and look at it. `settings_for` fills in the rest.
struct FileSettings {
    // Models can state these, and other defaults depend on them.
    std::optional<Camera> camera;
    std::vector<NamedCamera> cameras;
    std::optional<std::vector<Light>> lights;
    std::optional<Environment> environment;
    std::optional<Ground> ground;
    std::optional<dvec3> zenith;
    std::optional<float> exposure;  ///< in stops
    std::optional<Site> site;

    /// All other fields that a scene file gives, by their keys, such as "render.bounces".
    std::map<std::string, FieldValue, std::less<>> fields;
    /// The bytes of the scene file, from which all of this was read. Empty for a model.
    std::string text;

    /// Whether `fields` has a key of that table.
    bool has_table(std::string_view table) const {
        const std::string prefix = std::string(table) + '.';
        const auto first = fields.lower_bound(prefix);
        return first != fields.end() && first->first.starts_with(prefix);
    }

    bool operator==(const FileSettings&) const = default;
};

}  // namespace gnomon
