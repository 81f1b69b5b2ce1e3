#pragma once

#include "engine/formats/model.h"
#include "engine/settings/fields.h"

namespace gnomon::scene_file {

constexpr int format_version = 2;

/// Reads the keys of one TOML table, and remembers which were asked for. Errors give the line.
class Table {
public:
    static Table parse(std::string_view text);

    bool has(std::string_view key) const;
    bool has_table(std::string_view key) const;
    bool has_text(std::string_view key) const;
    bool has_number(std::string_view key) const;
    /// They last as long as the table does.
    std::vector<std::string_view> keys() const;
    std::optional<Table> table(std::string_view key);
    /// The tables of [[key]], or the one of [key].
    std::vector<Table> tables(std::string_view key);
    /// A string's contents, or else a number, a date or a time exactly as the file spells it.
    std::optional<std::string> spelling(std::string_view key);

    // These operators read a key, and leave `value` as it is if the key is absent.
    void operator()(std::string_view key, bool& value);
    void operator()(std::string_view key, std::string& value);
    void operator()(std::string_view key, std::filesystem::path& value);
    /// One text may stand for a list of one.
    void operator()(std::string_view key, std::vector<std::string>& value);
    void operator()(std::string_view key, double& value, const Range& range);
    void operator()(std::string_view key, dvec2& value, const Range& range);
    void operator()(std::string_view key, dvec3& value, const Range& range);

    /// Reads a value and checks it against the field's type and range. The result is absent if the table lacks the key.
    FieldValue value(std::string_view key, const Field& field);

    void require(std::string_view key) const;
    /// The line number of the key, or of the table if it lacks the key.
    size_t line(std::string_view key) const;
    [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;
    void warn(std::string_view key, std::string_view cause);
    /// The messages from `warn`, and one for every key that was never asked for, in this table and in the subtables
    /// read from it.
    std::vector<std::string> warnings() const;

private:
    /// Keeps the TOML library out of this header.
    struct Source;

    explicit Table(std::shared_ptr<Source> source) : source_(std::move(source)) {}
    std::string about(std::string_view key, std::string_view cause) const;
    bool ask(std::string_view key);
    std::string choose(std::string_view key, const std::vector<std::string_view>& names);

    std::shared_ptr<Source> source_;
};

/// Sets each field that the table gives, except the fields of subtables and those with a custom syntax.
template <class Owner>
void read_fields(Table& table, Owner& owner) {
    for (const Row<Owner>& row : rows_of<Owner>()) {
        if (row.has_custom_syntax || !row.table().empty()) continue;
        if (const FieldValue value = table.value(row.key, row); !is_absent(value)) row.set(owner, value);
    }
}

}  // namespace gnomon::scene_file
