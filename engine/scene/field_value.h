#pragma once

#include <string>
#include <variant>

#include "engine/scene/light.h"

namespace gnomon {

/// An environment map, which a scene file names by its path. Two are equal if they were read from one path.
struct MapFile {
    std::shared_ptr<const EnvironmentMap> map;

    bool operator==(const MapFile& other) const {
        return map == other.map ||
               absolute(map->file).lexically_normal() == absolute(other.map->file).lexically_normal();
    }
};

/// The value of any saved field. Numbers are widened to double, and an enumerator is held by its name.
/// `std::monostate` means that the field is absent, as the height is where there is no ground.
using FieldValue = std::variant<std::monostate, bool, double, dvec2, dvec3, std::string, MapFile>;

inline bool is_absent(const FieldValue& value) {
    return std::holds_alternative<std::monostate>(value);
}

}  // namespace gnomon
