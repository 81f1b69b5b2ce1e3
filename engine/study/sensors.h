#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

inline constexpr size_t max_sensors = 20'000'000;
/// A face within 45° of a direction faces that way. The margin takes in a slope of exactly 45°.
inline constexpr double cos_facing_limit = 0.7071 - 1e-4;

struct Sensor {
    dvec3 position{0};  ///< in the file's coordinates
    vec3 normal{0};     ///< of unit length
    float area = 1;     ///< of the surface that the sensor represents
    uint32_t name = 0;  ///< an index into `Sensors::names`
    // The rest is for grids only.
    uint32_t face = 0;     ///< equal for the sensors in one plane of an object
    float face_width = 0;  ///< the smallest height of the face's widest triangle
    /// The sensor stands for several small facets, and `face` joins all such that face up, sideways or down.
    bool is_shared = false;
    bool is_flipped = false;  ///< it was turned round, because its face is wound the wrong way
    bool is_indoors = false;
    bool is_covered = false;  ///< on a walled-off part of an outdoor face, such as the ground under a house
};

/// The sides of an object's oriented bounding box, from the shortest to the longest.
struct ObjectShape {
    uint32_t object = 0;
    dvec3 axis{0};  ///< along the shortest side
    double depth = 0;
    double width = 0;
    double length = 0;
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
    double spacing = 0;             ///< the widest in a grid; 0 for points
    std::vector<SensorTile> tiles;  ///< empty unless tiles were requested
    dvec3 origin{0};
    bool is_default_grid = false;
    double min_spacing = 0;           ///< the default grid is finer on small objects
    std::vector<ObjectShape> shapes;  ///< in a grid, one for each name
    std::optional<dvec3> facing;      ///< only faces within 45° of this direction are to count
    bool keeps_covered = false;       ///< covered sensors count too, as another design may leave them open

    bool is_grid() const { return spacing > 0; }
};

/// Adds a point sensor. The normal may have any length but 0. Throws an `Error` with the cause if the sensor is
/// invalid.
void add_point(const dvec3& position, const dvec3& normal, uint32_t name, Sensors& sensors);

/// Removes the sensors that are not marked in `kept`, and their tiles.
void keep_only(const std::vector<bool>& kept, Sensors& sensors);

}  // namespace gnomon
