#include "engine/options/field_options.h"

#include "engine/options/values.h"

namespace gnomon {
namespace {

FieldValue parse_field(const Field& field, const std::string& text) {
    const Range& range = field.range_of_option();
    switch (field.type) {
        case FieldType::flag: return parse_name(text, std::to_array<std::string_view>({"off", "on"})) == 1;
        case FieldType::count:
            return static_cast<double>(parse_count(text, static_cast<uint32_t>(std::max(range.min, 0.0)),
                                                   static_cast<uint32_t>(std::min<double>(range.max, UINT32_MAX))));
        case FieldType::float32:
        case FieldType::float64: return parse_number(text, range.min, range.max);
        case FieldType::vector2: return parse_pair(text);
        case FieldType::vector3: return range.is_direction ? parse_direction(text) : parse_point(text);
        case FieldType::color: return dvec3(parse_color(text, range.max));
        case FieldType::choice: return std::string(field.choices().at(parse_name(text, field.choices())));
        case FieldType::text: break;
    }
    return text;
}

}  // namespace

void FieldOptions::store(const Field& field, const std::string& text) {
    values_[field.key] = parse_field(field, text);
}

void FieldOptions::apply_table(std::string_view table, Settings& settings) const {
    for (const auto& [key, value] : values_) {
        if (setting(key).table() == table) setting(key).set(settings, value);
    }
}

void FieldOptions::apply_plain(Settings& settings) const {
    for (const auto& [key, value] : values_) {
        if (is_plain(setting(key))) setting(key).set(settings, value);
    }
}

}  // namespace gnomon
