#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

enum class LightKind : uint8_t { sun, point, spot, sphere, rectangle };

/// What tells a place's time.
enum class Clock : uint8_t {
    fixed_offset,  ///< `utc_offset` as it is
    named_zone,    ///< `zone`, with its summer time
    of_place,      ///< the zone that the place lies in
};

/// Where on Earth the scene stands, and when.
struct SunPlace {
    double latitude = 51.48;  ///< degrees north
    double longitude = 0;     ///< degrees east
    int year = 2026;
    int month = 6;
    int day = 21;
    double hour = 12;       ///< by the local clock
    double utc_offset = 0;  ///< of that clock, in hours
    /// Degrees clockwise, seen from above, from the world's forward (-Z where +Y is up; +Y where +Z is) to north.
    double north = 0;
    /// The sun goes by `utc_offset` alone. Unless that is fixed, whoever changes the place calls `set_clock`.
    Clock clock = Clock::fixed_offset;
    std::string zone;  ///< such as "Europe/Madrid"; empty for a fixed offset

    bool operator==(const SunPlace&) const = default;
};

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
    double radius = 0.1;  ///< of a sphere
    /// A rectangle's width, which lies level, and height. It shines from one side.
    dvec2 size{1, 1};
    /// If a sun has one, it takes the place of `direction`.
    std::optional<SunPlace> place;
    /// Whether unlit materials, whose colours hold their own light, show a sun's shadows. It is false for one that no
    /// user has set.
    bool shades_unlit = true;

    bool operator==(const Light&) const = default;
};

enum class EnvironmentKind : uint8_t {
    sky,
    uniform,
    map,
    physical,  ///< the clear sky of Preetham, Shirley and Smits under the first sun
};

/// Linear radiance by longitude and latitude, with the zenith in the top row. It is finite, and never negative.
struct EnvironmentMap {
    std::filesystem::path file;
    Size size;
    std::vector<vec3> texels;
};

/// What shines from all around, and shows where a ray hits nothing.
struct Environment {
    EnvironmentKind kind = EnvironmentKind::sky;
    vec3 color{1};  ///< of a uniform one
    float intensity = 1;
    std::shared_ptr<const EnvironmentMap> map;
    /// Degrees clockwise, seen from above, from the world's forward to the map's middle.
    double rotation = 0;
    double turbidity = 3;  ///< of a physical one: 2 is very clear air, and 10 is haze

    /// Whether it goes with a sun, which is a light of its own.
    bool is_daylight() const { return kind == EnvironmentKind::sky || kind == EnvironmentKind::physical; }
    /// A map that is missing leaves the sky.
    EnvironmentKind shown_kind() const { return kind == EnvironmentKind::map && !map ? EnvironmentKind::sky : kind; }

    bool operator==(const Environment&) const = default;
};

/// An endless level plane that catches shadows. It is not there from below.
struct Ground {
    double height = 0;  ///< along the zenith, in the file's coordinates
    vec3 color{0.55F};

    bool operator==(const Ground&) const = default;
};

struct Lighting {
    std::vector<Light> lights;
    Environment environment;
    std::optional<Ground> ground;
    /// The world's up.
    dvec3 zenith{0, 1, 0};

    bool operator==(const Lighting&) const = default;
};

}  // namespace gnomon
