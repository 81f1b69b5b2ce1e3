#include "engine/study/files/cells.h"

#include <algorithm>

#include <tuple>
#include "engine/formats/text/text_reader.h"

namespace gnomon {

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
        if (close == std::string_view::npos) fail("line {}: a quotation mark is never closed", next_line_);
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
    constexpr std::ptrdiff_t max_per_row = 6;
    const auto is_number = [](const std::string& cell) { return parse_number(cell).has_value(); };
    std::ptrdiff_t best_count = 0;
    char best = ',';
    for (const char separator : {';', '\t', ',', ' '}) {
        CellReader rows(text, separator);
        std::ptrdiff_t numbers = 0;
        try {
            for (int row = 0; row < sampled_rows && rows.next_row(); ++row)
                numbers += std::min(std::count_if(rows.cells().begin(), rows.cells().end(), is_number), max_per_row);
        } catch (const Error&) {
            // A quotation mark is left open. If this separator is chosen, reading the table will report that.
            numbers += std::min(std::count_if(rows.cells().begin(), rows.cells().end(), is_number), max_per_row);
        }
        // Spaces also separate the numbers in a title, so the space must score far better to win.
        if (numbers > (separator == ' ' ? 2 * best_count : best_count))
            std::tie(best_count, best) = std::pair(numbers, separator);
    }
    return best;
}

}  // namespace gnomon
