#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/options/values.h"
#include "engine/scene/fields.h"

namespace gnomon {

template <class Value>
Value parse_field(const std::string& text, const Field& field) {
    const Rule& rule = field.option_rule();
    if constexpr (std::is_enum_v<Value>) {
        return static_cast<Value>(parse_name(text, names_of(Value{})));
    } else if constexpr (std::is_same_v<Value, bool>) {
        return parse_name(text, std::to_array<std::string_view>({"off", "on"})) == 1;
    } else if constexpr (std::is_same_v<Value, uint32_t>) {
        return parse_count(text, static_cast<uint32_t>(rule.least), static_cast<uint32_t>(rule.most));
    } else if constexpr (std::is_floating_point_v<Value>) {
        return static_cast<Value>(parse_number(text, rule.least, rule.most));
    } else if constexpr (std::is_same_v<Value, dvec3>) {
        return rule.is_direction ? parse_direction(text) : parse_point(text);
    } else if constexpr (std::is_same_v<Value, vec3>) {
        return parse_color(text, rule.most);
    } else {
        return text;
    }
}

/// What the command line says of the settings in the table of fields.
class FieldOptions {
public:
    /// Throws if the text will not do.
    template <class Value>
    void store(const Field& field, const std::string& text) {
        parse_field<Value>(text, field);
        texts_[field.option] = text;
    }

    /// Overrules the fields that were given.
    template <class Owner>
    void apply_to(Owner& owner) const {
        for_each_field(owner, [&]<class Value>(Value& value, const Field& field) {
            if (const auto text = texts_.find(field.option); text != texts_.end())
                value = parse_field<Value>(text->second, field);
        });
    }

    template <class Owner, class Value>
    std::optional<Value> given(Value Owner::*member) const {
        Owner owner;
        apply_to(owner);
        bool is_given = false;
        for_each_field(owner, [&](const auto& value, const Field& field) {
            if (static_cast<const void*>(&value) == &(owner.*member)) is_given = texts_.contains(field.option);
        });
        return is_given ? std::optional(owner.*member) : std::nullopt;
    }

private:
    std::map<std::string_view, std::string> texts_;  ///< by option
};

}  // namespace gnomon
