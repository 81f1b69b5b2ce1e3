#pragma once

#include "engine/settings/fields.h"

namespace gnomon::scene_file {

/// A key as TOML, which is in quotes unless it is a plain word.
std::string key_text(std::string_view key);

/// Writes the keys of one TOML table so that `Table` reads back exactly the same values. Throws for a value that
/// `Table` would refuse.
class TableText {
public:
    /// `value` is TOML already.
    void add_toml(std::string_view key, std::string value) { entries_.emplace_back(key, std::move(value)); }

    /// Adds nothing for an absent value.
    void add(const Field& field, const FieldValue& value);
    void add_string(std::string_view key, std::string_view value);
    void add_strings(std::string_view key, const std::vector<std::string>& values);
    void add_path(std::string_view key, const std::filesystem::path& value);
    void add_number(std::string_view key, double value, const Range& range);

    /// Removes the entries that equal those of `defaults`, except the keys in `kept`.
    void drop_same(const TableText& defaults, const std::vector<std::string_view>& kept = {});

    const std::vector<std::pair<std::string_view, std::string>>& entries() const { return entries_; }
    std::optional<std::string> find(std::string_view key) const;
    std::string as_lines() const;
    std::string as_inline() const;

private:
    std::vector<std::pair<std::string_view, std::string>> entries_;
};

/// Adds to `start` the owner's fields that belong to `table`, or to no subtable if that is empty. Fields with a custom
/// syntax are left out.
template <class Owner>
TableText text_of(const Owner& owner, TableText start = {}, std::string_view table = "") {
    for (const Row<Owner>& row : rows_of<Owner>()) {
        if (!row.has_custom_syntax && row.table() == table) start.add(row, row.get(owner));
    }
    return start;
}

}  // namespace gnomon::scene_file
