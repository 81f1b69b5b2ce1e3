#include "engine/formats/text/cells.h"

#include <algorithm>
#include <tuple>

#include "engine/formats/text/text_reader.h"

namespace gnomon {

namespace {

/// A row with this many numbers is surely data.
constexpr size_t numbers_in_data = 6;

}  // namespace

size_t count_numbers(const std::vector<std::string>& cells) {
    const auto is_number = [](const std::string& cell) { return parse_number(cell).has_value(); };
    return static_cast<size_t>(std::count_if(cells.begin(), cells.end(), is_number));
}

/// Throws if the quoted text up to `close` has swallowed rows, because its mark was left open and a later one closed
/// it.
void CellReader::require_one_cell(size_t close) const {
    const std::string_view quoted = rest_.substr(1, close - 1);
    if (quoted.find_first_of("\r\n") == std::string_view::npos) return;
    const size_t after =
        separator_ == ' ' || separator_ == '\t' ? close + 1 : rest_.find_first_not_of(" \t", close + 1);
    bool is_open = after < rest_.size() && rest_[after] != separator_ &&
                   std::string_view("\" \t\r\n").find(rest_[after]) == std::string_view::npos;
    for (CellReader rows(quoted, separator_); !is_open && rows.next_row();)
        is_open = count_numbers(rows.cells()) >= numbers_in_data;
    if (is_open) fail("line {}: a quotation mark is not closed in its row", next_line_);
}

void CellReader::read_cell() {
    const auto is_blank = [&](char letter) { return letter == ' ' || (letter == '\t' && separator_ != '\t'); };
    const auto skip_blanks = [&] {
        while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
    };
    const auto take = [&](size_t length) {
        cells_.back() += rest_.substr(0, length);
        rest_.remove_prefix(std::min(length, rest_.size()));
    };
    cells_.emplace_back();
    skip_blanks();
    while (rest_.starts_with('"')) {
        const size_t close = rest_.find('"', 1);
        if (quotes_ == Quotes::end_with_line && close >= rest_.find_first_of("\r\n")) break;
        if (close == std::string_view::npos) fail("line {}: a quotation mark is never closed", next_line_);
        require_one_cell(close);
        next_line_ += static_cast<size_t>(std::count(rest_.begin(), rest_.begin() + close, '\n'));
        rest_.remove_prefix(1);
        take(close - 1);
        rest_.remove_prefix(1);
        if (rest_.starts_with('"')) cells_.back() += '"';
    }
    const auto ends_cell = [&](char letter) {
        return letter == separator_ || letter == '\n' || letter == '\r' || (separator_ == ' ' && is_blank(letter));
    };
    take(static_cast<size_t>(std::find_if(rest_.begin(), rest_.end(), ends_cell) - rest_.begin()));
    cells_.back().resize(cells_.back().find_last_not_of(" \t") + 1);
}

bool CellReader::next_row() {
    for (cells_.clear(); cells_.empty() && !rest_.empty();) {
        line_ = next_line_;
        char end = separator_;
        while (end != '\n' && end != '\r') {
            read_cell();
            end = rest_.empty() ? '\n' : rest_.front();
            rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
        }
        ++next_line_;
        while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    }
    return !cells_.empty();
}

char separator_of(std::string_view text) {
    constexpr int sampled_rows = 50;
    size_t best_count = 0;
    char best = ',';
    for (const char separator : {';', '\t', ',', ' '}) {
        CellReader rows(text, separator, CellReader::Quotes::end_with_line);
        size_t numbers = 0;
        for (int row = 0; row < sampled_rows && rows.next_row(); ++row)
            numbers += std::min(count_numbers(rows.cells()), numbers_in_data);
        // Spaces also separate the numbers in a title, so the space must score far better to win.
        if (numbers > (separator == ' ' ? 2 * best_count : best_count))
            std::tie(best_count, best) = std::pair(numbers, separator);
    }
    return best;
}

}  // namespace gnomon
