#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

using Json = nlohmann::ordered_json;

inline Json json_of(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Json json_of(Size size) {
    return {size.width, size.height};
}

/// One line on standard output. Names and paths that are not UTF-8 get replacement characters.
inline void print_json(const Json& json) {
    fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace gnomon
