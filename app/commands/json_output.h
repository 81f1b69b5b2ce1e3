#pragma once

#include <fmt/format.h>

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

/// A JSON value as text. It keeps the JSON library, which takes seconds to compile, in one source file.
class Json {
public:
    using Fields = std::vector<std::pair<std::string_view, Json>>;

    Json() = default;
    // NOLINTBEGIN(google-explicit-constructor): values are listed as they are
    template <std::integral Integer>
    Json(Integer value) : text_(fmt::format("{}", value)) {}
    /// Null unless it is finite.
    Json(double value);
    /// Bytes that are not UTF-8 become replacement characters.
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const dvec3& vector) : Json(std::vector{vector.x, vector.y, vector.z}) {}
    Json(Size size) : Json(std::vector{size.width, size.height}) {}
    template <class Value>
    Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
    template <class Value>
    Json(const std::vector<Value>& values) : text_("[") {
        for (const Value& value : values) text_ += (text_.size() > 1 ? "," : "") + Json(value).text();
        text_ += ']';
    }
    // NOLINTEND(google-explicit-constructor)

    static Json object(const Fields& fields);
    const std::string& text() const { return text_; }

private:
    std::string text_ = "null";
};

/// An array of what `describe` makes of each value.
template <class Values, class Describe>
Json json_list(const Values& values, const Describe& describe) {
    std::vector<Json> list;
    list.reserve(values.size());
    for (const auto& value : values) list.emplace_back(describe(value));
    return list;
}

/// One object on one line of standard output.
void print_json(const Json::Fields& fields);

}  // namespace gnomon
