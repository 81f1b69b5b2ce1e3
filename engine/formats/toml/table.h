#pragma once

#include <span>

#include "engine/formats/model.h"
#include "engine/formats/toml/fields.h"

namespace gnomon::scene_file {

/// Reads the keys of one TOML table, and remembers which were asked for. Errors give the line.
class Table {
public:
    static Table parse(std::string_view text);

    bool has(std::string_view key) const;
    bool has_table(std::string_view key) const;
    bool has_text(std::string_view key) const;
    bool has_number(std::string_view key) const;
    std::optional<Table> table(std::string_view key);
    /// The tables of [[key]], or the one of [key].
    std::vector<Table> tables(std::string_view key);
    /// Text, or a number, a date or a time as the file spells it.
    std::optional<std::string> spelling(std::string_view key);

    // These leave `value` as it is if the key is absent.
    void operator()(std::string_view key, bool& value);
    void operator()(std::string_view key, std::string& value);
    void operator()(std::string_view key, std::filesystem::path& value);
    void operator()(std::string_view key, double& value, const Rule& rule);
    void operator()(std::string_view key, float& value, const Rule& rule);
    void operator()(std::string_view key, dvec2& value, const Rule& rule);
    void operator()(std::string_view key, dvec3& value, const Rule& rule);
    void operator()(std::string_view key, vec3& color, Rule rule);
    template <class Enum>
    void operator()(std::string_view key, Enum& value) {
        value = static_cast<Enum>(choose(key, names_of(value), static_cast<size_t>(value)));
    }

    void require(std::string_view key) const;
    /// The line is that of the key, or that of the table if it lacks the key.
    size_t line(std::string_view key) const;
    [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;
    void warn(std::string_view key, std::string_view cause);
    /// Those, and one for every key that no one has asked for, here and in the tables that were taken from this one.
    std::vector<std::string> warnings() const;

private:
    /// Keeps the TOML library out of this header.
    struct Source;

    explicit Table(std::shared_ptr<Source> source) : source_(std::move(source)) {}
    std::string about(std::string_view key, std::string_view cause) const;
    bool ask(std::string_view key);
    size_t choose(std::string_view key, std::span<const std::string_view> names, size_t fallback);

    std::shared_ptr<Source> source_;
};

}  // namespace gnomon::scene_file
