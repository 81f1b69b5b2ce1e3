#include "engine/formats/toml/table_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon::scene_file {
namespace {

/// Writes the fewest digits that read back as the same value.
template <class Number>
std::string number_text(std::string_view key, Number value, const Range& range) {
    if (!range.allows(value)) fail("{} must be {}, but is {}", key, range.wording, value);
    if (value == 0 && std::signbit(value)) return "-0.0";  // as an integer it would lose its sign
    const std::string text = fmt::format("{}", value);
    // Every number is read as a double, so a float's shortest digits are rounded twice and may give another float.
    double read = 0;
    fast_float::from_chars(text.data(), text.data() + text.size(), read);
    return static_cast<Number>(read) == value ? text : fmt::format("{}", static_cast<double>(value));
}

template <class Vector>
std::string vector_text(std::string_view key, const Vector& vector, const Range& range) {
    std::string text;
    for (int axis = 0; axis < Vector::length(); ++axis) {
        text += (axis == 0 ? "[" : ", ") + number_text(key, vector[axis], range);
    }
    return text + ']';
}

std::string string_text(std::string_view value) {
    std::string text = "\"";
    for (const char letter : readable(value)) {
        if (letter == '"' || letter == '\\') text += '\\';
        text += letter;
    }
    return text + '"';
}

}  // namespace

std::string key_text(std::string_view key) {
    constexpr std::string_view bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string_view::npos ? std::string(key) : string_text(key);
}

void TableText::add(const Field& field, const FieldValue& value) {
    if (is_absent(value)) return;
    const std::string_view key = field.name();
    const Range& range = field.range;
    switch (field.type) {
        case FieldType::flag: return add_toml(key, std::get<bool>(value) ? "true" : "false");
        case FieldType::count:
        case FieldType::float64: return add_number(key, std::get<double>(value), range);
        case FieldType::float32:
            return add_toml(key, number_text(key, static_cast<float>(std::get<double>(value)), range));
        case FieldType::vector2: return add_toml(key, vector_text(key, std::get<dvec2>(value), range));
        case FieldType::vector3:
            if (range.is_direction && glm::length(std::get<dvec3>(value)) == 0)
                fail("{} is [0, 0, 0], which points nowhere", key);
            return add_toml(key, vector_text(key, std::get<dvec3>(value), range));
        case FieldType::color: return add_toml(key, vector_text(key, vec3(std::get<dvec3>(value)), range));
        case FieldType::text:
        case FieldType::choice: return add_string(key, std::get<std::string>(value));
    }
}

void TableText::add_string(std::string_view key, std::string_view value) {
    add_toml(key, string_text(value));
}

void TableText::add_strings(std::string_view key, const std::vector<std::string>& values) {
    std::string text;
    for (const std::string& value : values) text += (text.empty() ? "" : ", ") + string_text(value);
    add_toml(key, '[' + text + ']');
}

void TableText::add_path(std::string_view key, const std::filesystem::path& value) {
    const std::string text = value.generic_string();
    if (readable(text) != text || text.find('\\') != std::string::npos) {
        fail("the path {} has a backslash, a control character or bytes that are not UTF-8; rename it", readable(text));
    }
    add_string(key, text);
}

void TableText::add_number(std::string_view key, double value, const Range& range) {
    add_toml(key, number_text(key, value, range));
}

void TableText::drop_same(const TableText& defaults, const std::vector<std::string_view>& kept) {
    std::erase_if(entries_, [&](const auto& entry) {
        return std::count(kept.begin(), kept.end(), entry.first) == 0 &&
               std::count(defaults.entries_.begin(), defaults.entries_.end(), entry) > 0;
    });
}

std::optional<std::string> TableText::find(std::string_view key) const {
    const auto found =
        std::find_if(entries_.begin(), entries_.end(), [&](const auto& entry) { return entry.first == key; });
    return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

std::string TableText::as_lines() const {
    std::string text;
    for (const auto& [key, value] : entries_) text += fmt::format("{} = {}\n", key_text(key), value);
    return text;
}

std::string TableText::as_inline() const {
    std::string text;
    for (const auto& [key, value] : entries_)
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", key_text(key), value);
    return "{ " + text + " }";
}

}  // namespace gnomon::scene_file
