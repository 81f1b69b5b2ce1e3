#pragma once

#include <span>

#include "engine/formats/toml/fields.h"

namespace gnomon::scene_file {

/// Writes the keys of one TOML table so that `Table` reads the very same values. Throws for one that it would refuse.
class TableText {
public:
    /// `value` is TOML already.
    void add(std::string_view key, std::string value) { entries_.emplace_back(key, std::move(value)); }

    void operator()(std::string_view key, bool value);
    void operator()(std::string_view key, const std::string& value);
    void operator()(std::string_view key, const std::filesystem::path& value);
    void operator()(std::string_view key, double value, const Rule& rule);
    void operator()(std::string_view key, float value, const Rule& rule);
    void operator()(std::string_view key, const dvec2& value, const Rule& rule);
    void operator()(std::string_view key, const dvec3& value, const Rule& rule);
    void operator()(std::string_view key, const vec3& color, const Rule& rule);
    template <class Enum>
    void operator()(std::string_view key, Enum value) {
        (*this)(key, std::string(names_of(value).at(static_cast<size_t>(value))));
    }

    /// Leaves out what `defaults` says too, but for the keys in `kept`.
    void drop_same(const TableText& defaults, const std::vector<std::string_view>& kept = {});

    const std::vector<std::pair<std::string_view, std::string>>& entries() const { return entries_; }
    std::optional<std::string> find(std::string_view key) const;
    std::string as_lines() const;
    std::string as_inline() const;

private:
    std::vector<std::pair<std::string_view, std::string>> entries_;
};

template <class Value>
TableText text_of(Value value, TableText start = {}) {
    fields(start, value);
    return start;
}

}  // namespace gnomon::scene_file
