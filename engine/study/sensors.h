#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

inline constexpr size_t most_sensors = 20'000'000;

struct Sensor {
    dvec3 position{0};  ///< in the file's coordinates
    vec3 normal{0};     ///< of unit length
    float area = 1;     ///< that it stands for
    uint32_t name = 0;  ///< among those of its set
    uint32_t face = 0;  ///< in a grid, the same for those that lie in one plane of an object
};

/// A piece of the surface that a sensor stands for.
struct SensorTile {
    std::array<vec3, 3> corners;  ///< from the origin of its set
    uint32_t sensor = 0;
};

struct Sensors {
    std::vector<Sensor> all;
    /// Of a grid's objects, or as the points were given. Totals go by them.
    std::vector<std::string> names;
    double spacing = 0;             ///< of a grid; 0 for points
    std::vector<SensorTile> tiles;  ///< if they were asked for
    dvec3 origin{0};

    bool is_grid() const { return spacing > 0; }
};

/// The normal may have any length but 0. Throws an `Error` that gives the cause if it will not do.
void add_point(const dvec3& position, const dvec3& normal, uint32_t name, Sensors& sensors);

}  // namespace gnomon
