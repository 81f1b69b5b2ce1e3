#pragma once

#include <map>

#include "engine/settings/fields.h"

namespace gnomon {

/// The command line's values for the settings that have a row in the table of fields.
class FieldOptions {
public:
    /// Throws an `Error` if the text is not a valid value for the field.
    void store(const Field& field, const std::string& text);
    void set(std::string_view key, FieldValue value) { values_[setting(key).key] = std::move(value); }

    /// Overrides the settings with the given fields of one table, such as "camera".
    void apply_table(std::string_view table, Settings& settings) const;
    /// Overrides the settings with all given fields for which `is_plain` holds.
    void apply_plain(Settings& settings) const;

    bool has(std::string_view key) const { return values_.contains(setting(key).key); }
    template <class Value>
    std::optional<Value> given(std::string_view key) const {
        return has(key) ? std::optional(std::get<Value>(values_.find(key)->second)) : std::nullopt;
    }

private:
    std::map<std::string, FieldValue, std::less<>> values_;  ///< by key
};

}  // namespace gnomon
