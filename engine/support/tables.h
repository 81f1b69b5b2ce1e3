// For tables that have a row for each value of an enumeration.
#pragma once

#include <array>
#include <cstddef>

namespace gnomon {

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
