#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "engine/scene/camera.h"
#include "engine/support/size.h"

namespace nlohmann {

template <>
struct adl_serializer<gnomon::dvec3> {
    static void to_json(ordered_json& out, const gnomon::dvec3& vector) { out = {vector.x, vector.y, vector.z}; }
};

template <>
struct adl_serializer<gnomon::Size> {
    static void to_json(ordered_json& out, gnomon::Size size) { out = {size.width, size.height}; }
};

template <>
struct adl_serializer<gnomon::Camera> {
    static void to_json(ordered_json& out, const gnomon::Camera& camera) {
        out = {{"eye", camera.eye},
               {"target", camera.target},
               {"up", camera.up},
               {"fov", camera.fov},
               {"orthographic", camera.orthographic}};
    }
};

template <class Value>
struct adl_serializer<std::optional<Value>> {
    static void to_json(ordered_json& out, const std::optional<Value>& value) {
        if (value) out = *value;
    }
};

}  // namespace nlohmann

namespace gnomon {

using Json = nlohmann::ordered_json;

/// An array with the result of `describe` for each value.
template <class Values, class Describe>
Json json_list(const Values& values, const Describe& describe) {
    Json list = Json::array();
    for (const auto& value : values) list.push_back(describe(value));
    return list;
}

/// Serialises on one line. A number that is not finite becomes null, and bytes that are not UTF-8 become replacement
/// characters.
inline std::string text_of(const Json& object) {
    return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline void print_json(const Json& object) {
    fmt::print("{}\n", text_of(object));
}

}  // namespace gnomon
