// For small tables, such as those with a row for each value of an enumeration.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace gnomon {

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Whether each row's index equals the numeric value of its key.
template <class Row, size_t Count, class Enum>
constexpr bool is_indexed_by(const std::array<Row, Count>& rows, Enum Row::*key) {
    for (size_t i = 0; i < Count; ++i) {
        if (static_cast<size_t>(rows[i].*key) != i) return false;
    }
    return true;
}

template <class Row, size_t Count, class Field>
constexpr std::array<Field, Count> column_of(const std::array<Row, Count>& rows, Field Row::*field) {
    std::array<Field, Count> column{};
    for (size_t i = 0; i < Count; ++i) column[i] = rows[i].*field;
    return column;
}

}  // namespace gnomon
