#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

inline constexpr size_t max_sensors = 20'000'000;

struct Sensor {
    dvec3 position{0};  ///< in the file's coordinates
    vec3 normal{0};     ///< of unit length
    float area = 1;     ///< of the surface that the sensor represents
    uint32_t name = 0;  ///< an index into `Sensors::names`
    uint32_t face = 0;  ///< in a grid, equal for the sensors in one plane of an object
};

/// A triangle of the surface that a sensor represents.
struct SensorTile {
    std::array<vec3, 3> corners;  ///< relative to `Sensors::origin`
    uint32_t sensor = 0;
};

struct Sensors {
    std::vector<Sensor> all;
    /// The names of a grid's objects, or the names that were given with the points. Totals are grouped by name.
    std::vector<std::string> names;
    double spacing = 0;             ///< of a grid; 0 for points
    std::vector<SensorTile> tiles;  ///< empty unless tiles were requested
    dvec3 origin{0};

    bool is_grid() const { return spacing > 0; }
};

/// Adds a point sensor. The normal may have any length but 0. Throws an `Error` with the cause if the sensor is
/// invalid.
void add_point(const dvec3& position, const dvec3& normal, uint32_t name, Sensors& sensors);

}  // namespace gnomon
