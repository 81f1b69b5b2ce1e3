#pragma once

#include <string>
#include <variant>

#include "engine/scene/light.h"

namespace gnomon {

struct Weather;

inline bool is_same_path(const std::filesystem::path& a, const std::filesystem::path& b) {
    return a == b || (!a.empty() && !b.empty() && absolute(a).lexically_normal() == absolute(b).lexically_normal());
}

/// An environment map, which a scene file names by its path. Two are equal if they were read from one path.
struct MapFile {
    std::shared_ptr<const EnvironmentMap> map;

    bool operator==(const MapFile& other) const { return map == other.map || is_same_path(map->file, other.map->file); }
};

/// A study's weather, which a scene file names by its path. The path is empty if there is none.
struct WeatherFile {
    std::filesystem::path file;
    std::optional<double> shift;             ///< in minutes, if one is given
    std::shared_ptr<const Weather> weather;  ///< null until the file is read

    bool operator==(const WeatherFile& other) const { return shift == other.shift && is_same_path(file, other.file); }
};

/// Ascending indices of a scene's objects. Files hold their names.
using ObjectList = std::vector<uint32_t>;

/// The value of any saved field. Numbers are widened to double, and an enumerator is held by its name.
/// `std::monostate` means that the field is absent, as the height is where there is no ground.
using FieldValue =
    std::variant<std::monostate, bool, double, dvec2, dvec3, std::string, MapFile, WeatherFile, ObjectList>;

inline bool is_absent(const FieldValue& value) {
    return std::holds_alternative<std::monostate>(value);
}

}  // namespace gnomon
