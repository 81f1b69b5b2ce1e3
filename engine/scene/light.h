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

/// Where a place's UTC offset comes from.
enum class Clock : uint8_t {
    fixed_offset,  ///< `utc_offset` as given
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
    double hour = 12;       ///< local time
    double utc_offset = 0;  ///< of the local time, in hours
    /// Degrees clockwise, seen from above, from the world's forward (-Z where +Y is up; +Y where +Z is) to north.
    double north = 0;
    /// The sun's position depends only on `utc_offset`. Unless the offset is fixed, call `set_clock` after changing the
    /// place.
    Clock clock = Clock::fixed_offset;
    std::string zone;  ///< such as "Europe/Madrid"; empty for a fixed offset

    bool operator==(const SunPlace&) const = default;
};

/// Where a building stands.
struct Site {
    std::optional<dvec2> place;  ///< degrees north and east
    dvec3 north{0, 1, 0};        ///< in the scene's coordinates

    bool operator==(const Site&) const = default;
};

/// Positions are in the file's own coordinates, and angles in degrees.
struct Light {
    LightKind kind = LightKind::sun;
    std::string name;
    dvec3 position{0};
    /// For a sun, the direction toward it; for any other light, the direction in which it shines. Any length but 0 will
    /// do.
    dvec3 direction{0, 1, 0};
    vec3 color{1};
    /// The irradiance on a surface that faces the light: at any distance for a sun, and at a distance of 1 otherwise.
    double intensity = 3;
    /// A sun's angular diameter.
    double angle = 0;
    /// The angles from a spot's axis at which its falloff starts and ends.
    double inner_angle = 20;
    double outer_angle = 30;
    double radius = 0.1;  ///< of a sphere
    /// A rectangle's width, which is horizontal, and its height. A rectangle shines from one side only.
    dvec2 size{1, 1};
    /// If a sun has a place, the place and time give its direction, and `direction` is ignored.
    std::optional<SunPlace> place;
    /// Whether a sun's shadows darken unlit materials, whose colours have their lighting baked in. False for a sun that
    /// the user has not set.
    bool shades_unlit = true;

    bool operator==(const Light&) const = default;
};

enum class EnvironmentKind : uint8_t {
    sky,
    uniform,
    map,
    physical,  ///< the clear-sky model of Preetham, Shirley and Smits, for the first sun
};

/// An equirectangular map of linear radiance, with the zenith in the top row. Values are finite and never negative.
struct EnvironmentMap {
    std::filesystem::path file;
    Size size;
    std::vector<vec3> texels;
};

/// The light from infinitely far away, which is also the background where a ray hits nothing.
struct Environment {
    EnvironmentKind kind = EnvironmentKind::sky;
    vec3 color{1};  ///< of a uniform environment
    float intensity = 1;
    std::shared_ptr<const EnvironmentMap> map;
    /// Degrees clockwise, seen from above, from the world's forward to the map's middle.
    double rotation = 0;
    double turbidity = 3;  ///< of the physical sky: 2 is very clear air, and 10 is haze

    /// Whether the environment is a sky that goes with a sun. The sun is a separate light.
    bool is_daylight() const { return kind == EnvironmentKind::sky || kind == EnvironmentKind::physical; }
    /// The kind that is rendered: if the map is missing, the sky is used instead.
    EnvironmentKind shown_kind() const { return kind == EnvironmentKind::map && !map ? EnvironmentKind::sky : kind; }

    bool operator==(const Environment&) const = default;
};

/// An infinite horizontal plane that receives shadows. Rays from below pass through it.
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
