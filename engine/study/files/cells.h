#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gnomon {

/// Reads the rows of a table as spreadsheets save it. Cells may be quoted, and lose the blanks around them. Rows with
/// nothing in them are passed over, and so are the empty cells at a row's end.
class CellReader {
public:
    /// A space as the separator stands for any run of blanks.
    CellReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Says whether there was another.
    bool next_row();
    const std::vector<std::string>& cells() const { return cells_; }
    /// At which the row starts, from 1.
    size_t line() const { return line_; }

private:
    void read_cell();

    std::string_view rest_;
    char separator_;
    std::vector<std::string> cells_;
    size_t line_ = 0;
    size_t next_line_ = 1;
};

/// Of semicolon, tab, comma and space, the one that parts the first rows into the most numbers.
char separator_of(std::string_view text);

}  // namespace gnomon
