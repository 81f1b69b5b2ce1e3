#pragma once

#include <map>

#include "engine/settings/fields.h"

namespace gnomon {

/// What the command line says of the settings that have a row in the table of fields.
class FieldOptions {
public:
    /// Throws an `Error` if the text will not do.
    void store(const Field& field, const std::string& text);
    void set(std::string_view key, FieldValue value) { values_[setting(key).key] = std::move(value); }

    /// Overrules the given fields of one table, such as "camera".
    void apply_table(std::string_view table, Settings& settings) const;
    /// The same for all that `is_plain`.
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
