#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

enum class LightKind : uint8_t { sun, point, spot };

/// Positions are in the file's own coordinates, and angles in degrees.
struct Light {
    LightKind kind = LightKind::sun;
    std::string name;
    dvec3 position{0};
    /// Toward a sun; the way that any other light shines. Of any length but 0.
    dvec3 direction{0, 1, 0};
    vec3 color{1};
    /// The irradiance on a surface that faces the light: anywhere for a sun, else from one unit away.
    double intensity = 3;
    /// A sun's angular diameter.
    double angle = 0;
    /// From a spot's axis to where it starts to fade, and to where it ends.
    double inner_angle = 20;
    double outer_angle = 30;

    bool operator==(const Light&) const = default;
};

enum class EnvironmentKind : uint8_t { sky, uniform };

/// What shines from all around, and shows where a ray hits nothing.
struct Environment {
    EnvironmentKind kind = EnvironmentKind::sky;
    vec3 color{1};  ///< of a uniform one
    float intensity = 1;

    bool operator==(const Environment&) const = default;
};

struct Lighting {
    std::vector<Light> lights;
    Environment environment;
    /// The world's up.
    dvec3 zenith{0, 1, 0};

    bool operator==(const Lighting&) const = default;
};

}  // namespace gnomon
