#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon {

/// Reads the rows of a CSV-like table, as spreadsheets save it. Cells may be quoted, and are trimmed of blanks. Empty
/// rows are skipped, and so are the empty cells at the end of a row.
class CellReader {
public:
    /// Whether a quoted cell may span lines. If not, a quotation mark that is not closed on its line is plain text.
    enum class Quotes : uint8_t { span_lines, end_with_line };

    /// A space as the separator stands for any run of blanks.
    CellReader(std::string_view text, char separator, Quotes quotes = Quotes::span_lines)
        : rest_(text), separator_(separator), quotes_(quotes) {}

    /// Reads the next row, and returns whether there was one.
    bool next_row();
    const std::vector<std::string>& cells() const { return cells_; }
    /// The line on which the row starts, counted from 1.
    size_t line() const { return line_; }

private:
    void read_cell();
    void require_one_cell(size_t close) const;

    std::string_view rest_;
    char separator_;
    Quotes quotes_;
    std::vector<std::string> cells_;
    size_t line_ = 0;
    size_t next_line_ = 1;
};

/// How many of the cells are numbers.
size_t count_numbers(const std::vector<std::string>& cells);

/// Detects the separator: of semicolon, tab, comma and space, the one that splits the first rows into the most numbers.
char separator_of(std::string_view text);

}  // namespace gnomon
