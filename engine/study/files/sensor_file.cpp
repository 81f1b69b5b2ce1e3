#include "engine/study/files/sensor_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/formats/in_file.h"
#include "engine/formats/npy.h"
#include "engine/formats/text/cells.h"
#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

using Cells = std::vector<std::string>;

constexpr std::array<std::string_view, 6> column_names{"x", "y", "z", "nx", "ny", "nz"};

struct Columns {
    std::array<size_t, 6> numbers{0, 1, 2, 3, 4, 5};
    std::optional<size_t> name;
    size_t count = 0;
};

/// Normalises a column's heading, so that "Normal X", "n_x" and "X (m)" are recognised.
std::string heading_of(std::string_view cell) {
    std::string heading = lower_case(cell.substr(0, cell.find_first_of("([")));
    std::erase_if(heading,
                  [](char letter) { return std::string_view(" _-.#").find(letter) != std::string_view::npos; });
    if (heading.starts_with("normal")) heading.replace(0, 6, "n");
    return heading;
}

Cells headings_of(const Cells& cells) {
    Cells headings(cells.size());
    std::transform(cells.begin(), cells.end(), headings.begin(), heading_of);
    return headings;
}

bool names_all_columns(const Cells& headings) {
    return std::all_of(column_names.begin(), column_names.end(),
                       [&](std::string_view name) { return std::count(headings.begin(), headings.end(), name) > 0; });
}

/// pandas numbers the columns of an array from 0. Names six of those as a sensor's, and a seventh as its name, which is
/// the first if that is not a number in the next row.
void name_numbered_columns(const CellReader& row, Cells& headings) {
    const Cells& cells = row.cells();
    const size_t count = count_numbers(cells);
    const auto first = static_cast<size_t>(std::find(cells.begin(), cells.end(), "0") - cells.begin());
    if ((count != 6 && count != 7) || first + count > cells.size()) return;
    for (size_t i = 0; i < count; ++i) {
        if (cells[first + i] != std::to_string(i)) return;
    }
    size_t x = first;
    if (count == 7) {
        CellReader ahead = row;
        ahead.next_row();
        const Cells& next = ahead.cells();
        const auto is_text = [&](size_t column) { return column >= next.size() || !parse_number(next[column]); };
        if (!is_text(first) && !is_text(first + 6))
            fail("line {}: the header must name the columns {}", row.line(), fmt::join(column_names, ", "));
        x += is_text(first) ? 1 : 0;
        headings[x == first ? first + 6 : first] = "name";
    }
    std::copy(column_names.begin(), column_names.end(), headings.begin() + static_cast<std::ptrdiff_t>(x));
}

/// The row's headings, if it should be a header. NumPy's savetxt writes a header as it was typed, with any separator,
/// after a "# " that is no column.
Cells headings_in(const CellReader& row, char separator) {
    Cells headings = headings_of(row.cells());
    name_numbered_columns(row, headings);
    if (separator != ' ' && names_all_columns(headings)) return headings;
    const std::string line = fmt::format("{}", fmt::join(row.cells(), std::string_view(&separator, 1)));
    const std::string_view typed = std::string_view(line).substr(std::min(line.find_first_not_of("#% "), line.size()));
    for (const char own_separator : {',', ';', '\t', ' '}) {
        CellReader own(typed, own_separator, CellReader::Quotes::end_with_line);
        own.next_row();
        Cells cells = own.cells();
        // A unit after a space is no column.
        std::erase_if(cells, [](const std::string& cell) { return cell.starts_with('(') || cell.starts_with('['); });
        const bool is_as_read =
            own_separator == separator && typed.size() == line.size() && names_all_columns(headings);
        if (!is_as_read && names_all_columns(headings_of(cells))) return headings_of(cells);
    }
    return headings;
}

/// Reads a row as the header. Returns nothing if the row is not a header, such as a title.
std::optional<Columns> as_header(const CellReader& row, char separator) {
    const Cells headings = headings_in(row, separator);
    const auto find = [&](std::string_view name) -> std::optional<size_t> {
        const auto found = std::find(headings.begin(), headings.end(), name);
        if (found == headings.end()) return std::nullopt;
        if (std::count(found, headings.end(), name) > 1) fail("line {}: two columns are called {}", row.line(), name);
        return found - headings.begin();
    };
    if (!find("x") || !find("y")) return std::nullopt;
    Columns columns{.count = headings.size()};
    for (size_t i = 0; i < column_names.size(); ++i) {
        if (!find(column_names[i]))
            fail("line {}: there is no column {}; a sensor needs {}", row.line(), column_names[i],
                 fmt::join(column_names, ", "));
        columns.numbers.at(i) = *find(column_names[i]);
    }
    for (const std::string_view name : {"name", "label", "id", "sensor"}) {
        if (!columns.name) columns.name = find(name);
    }
    return columns;
}

bool is_comment(const Cells& cells) {
    return cells.front().starts_with('#') && (cells.size() < column_names.size() || count_numbers(cells) < 3);
}

/// Infers the columns of a table without a header. The name comes last, or first if the first cell is not a number.
Columns columns_like(const CellReader& row) {
    const Cells& cells = row.cells();
    if (cells.size() != 6 && cells.size() != 7) {
        fail(
            "line {} has {} cells. With no header that names x, y, z, nx, ny and nz, a row is those six and perhaps a "
            "name",
            row.line(), cells.size());
    }
    if (cells.size() == 7 && !parse_number(cells.front())) return {{1, 2, 3, 4, 5, 6}, 0, 7};
    if (cells.size() == 7 && parse_number(cells.back()))
        fail("line {} has seven numbers, so the name may be the first or the last; add a header", row.line());
    return {.name = 6, .count = 7};
}

/// Leaves the reader at the first row of data.
Columns find_columns(CellReader& rows, char separator) {
    std::optional<size_t> unknown_header;
    while (rows.next_row()) {
        if (const std::optional<Columns> columns = as_header(rows, separator)) {
            // A row of units may follow.
            if (rows.next_row() && count_numbers(rows.cells()) == 0) rows.next_row();
            return *columns;
        }
        const Cells& cells = rows.cells();
        if (count_numbers(cells) < 3) {
            const bool is_prose =
                separator == ' ' &&
                std::find_first_of(cells.begin(), cells.end(), column_names.begin(), column_names.end(),
                                   [](const std::string& cell, std::string_view name) {
                                       return heading_of(cell) == name;
                                   }) == cells.end();
            if (cells.size() >= 6 && !is_prose) unknown_header = rows.line();
            continue;
        }
        if (is_comment(cells)) continue;
        // A title may contain numbers too, so look a few rows ahead for a header.
        CellReader ahead = rows;
        bool has_header = false;
        for (int row = 0; row < 5 && !has_header && ahead.next_row(); ++row)
            has_header = as_header(ahead, separator).has_value();
        if (has_header && cells.size() < 6) continue;
        if (unknown_header)
            fail("line {}: the header must name the columns {}", *unknown_header, fmt::join(column_names, ", "));
        return columns_like(rows);
    }
    return {};
}

/// Tells decimal marks from thousands separators, and throws if that is ambiguous.
class DecimalMarks {
public:
    /// Only a spreadsheet that uses decimal commas separates cells with semicolons.
    explicit DecimalMarks(char separator) : commas_are_decimal_(separator == ';') {}

    void note(std::string_view number) {
        const size_t at = number.find_first_of(".,");
        if (at == std::string_view::npos) return;
        if (std::exchange(mark_, number[at]) == (number[at] == '.' ? ',' : '.'))
            fail("{} has another decimal mark than the numbers before it, so one may group thousands", excerpt(number));
        const size_t first = number.find_first_not_of("+-");
        if (mark_ == '.') return;
        commas_are_decimal_ = commas_are_decimal_ || number.size() - at != 4 || at - first > 3 || number[first] == '0';
        if (example_.empty()) example_ = number;
    }
    void require_certain() const {
        if (!example_.empty() && !commas_are_decimal_)
            fail(
                "the comma in {} may be a decimal mark or group thousands; write the numbers with a point, and "
                "ungrouped",
                excerpt(example_));
    }

private:
    char mark_ = 0;
    bool commas_are_decimal_;
    std::string example_;
};

/// Recognises the rows in which a spreadsheet or pandas sums up the sensors above them.
class SummaryRows {
public:
    explicit SummaryRows(const Columns& columns) : columns_(columns) {}

    /// Whether the row has a summary's label. A sensor may be called so too, if it is complete, has a unit normal, and
    /// lies at neither the sum nor the mean of the positions above.
    bool is_labelled_summary(const Cells& cells) const {
        const auto first =
            std::find_if(cells.begin(), cells.end(), [](const std::string& cell) { return !cell.empty(); });
        const size_t name = columns_.name.value_or(cells.size());
        if (!is_label(*first) && !(name < cells.size() && is_label(cells[name]))) return false;
        std::array<double, 6> values{};
        for (size_t i = 0; i < values.size(); ++i) {
            const size_t column = columns_.numbers.at(i);
            const std::optional<double> value = column < cells.size() ? parse_number(cells[column]) : std::nullopt;
            if (!value) return true;
            values.at(i) = *value;
        }
        const dvec3 position(values[0], values[1], values[2]);
        const bool has_unit_normal = std::abs(std::hypot(values[3], values[4], values[5]) - 1) < 0.01;
        return count_ > 0 &&
               (!has_unit_normal || is_near(position, positions_) || is_near(position * count_, positions_));
    }

    void add(const dvec3& position, const dvec3& normal) {
        ends_with_sums_ = away_from_origin_ > 1 && is_near(position, positions_) && is_near(normal, normals_) &&
                          std::abs(glm::length(normal) - 1) > 0.01;
        positions_ += position;
        normals_ += normal;
        away_from_origin_ += position == dvec3(0) ? 0 : 1;
        ++count_;
    }
    /// Whether the last sensor that was added holds the sums of all before it.
    bool ends_with_sums() const { return ends_with_sums_; }

private:
    static bool is_label(const std::string& cell) {
        static constexpr std::array<std::string_view, 16> labels{
            "total", "totals", "grandtotal", "subtotal",   "sum",   "mean",   "average", "count",
            "summe", "gesamt", "ergebnis",   "mittelwert", "somme", "totale", "totaal",  "suma"};
        if (cell.empty() || std::isalpha(static_cast<unsigned char>(cell.front())) == 0) return false;
        return std::count(labels.begin(), labels.end(), heading_of(cell.substr(0, cell.find(':')))) > 0;
    }
    /// A spreadsheet saves its numbers as rounded as it shows them.
    static bool is_near(const dvec3& a, const dvec3& b) { return glm::distance(a, b) <= 2e-3 * glm::length(b); }

    Columns columns_;
    dvec3 positions_{0};
    dvec3 normals_{0};
    double count_ = 0;
    size_t away_from_origin_ = 0;
    bool ends_with_sums_ = false;
};

Sensors sensors_of(const NpyArray& array) {
    if (array.shape.size() != 2 || array.shape[1] != column_names.size())
        fail("its shape is ({}), but sensors are N x 6: {}", fmt::join(array.shape, ", "),
             fmt::join(column_names, ", "));
    Sensors sensors{.names = {""}};
    for (size_t row = 0; row < array.shape[0]; ++row) {
        const auto at = [&](size_t column) { return array.at(row, column); };
        try {
            add_point({at(0), at(1), at(2)}, {at(3), at(4), at(5)}, 0, sensors);
        } catch (const Error& error) {
            fail("row {}: {}", row, error.what());
        }
    }
    return sensors;
}

}  // namespace

Sensors parse_sensor_table(std::string_view bytes) {
    std::string storage;
    const std::string_view text = decode_text(bytes, storage);
    const char separator = separator_of(text);
    CellReader rows(text, separator);
    const Columns columns = find_columns(rows, separator);

    Sensors sensors;
    std::unordered_map<std::string, uint32_t> names;
    DecimalMarks marks(separator);
    SummaryRows summaries(columns);
    size_t last_line = 0;
    const auto number = [&](size_t which) {
        const size_t column = columns.numbers.at(which);
        const std::string_view cell = column < rows.cells().size() ? rows.cells()[column] : std::string_view();
        const std::optional<double> value = parse_number(cell);
        if (!value) fail("its {} is {}, which is no number", column_names.at(which), excerpt(cell));
        marks.note(cell);
        return *value;
    };
    for (bool has_row = !rows.cells().empty(); has_row; has_row = rows.next_row()) {
        const Cells& cells = rows.cells();
        if (is_comment(cells) || summaries.is_labelled_summary(cells)) continue;
        last_line = rows.line();
        try {
            if (cells.size() > columns.count) {
                fail("it has {} cells, and the table {} columns. Quote a cell that has the separator in it",
                     cells.size(), columns.count);
            }
            const auto [name, is_new] = names.try_emplace(
                columns.name && *columns.name < cells.size() ? readable(cells[*columns.name]) : "", names.size());
            if (is_new) sensors.names.push_back(name->first);
            const std::array values{number(0), number(1), number(2), number(3), number(4), number(5)};
            const dvec3 position(values[0], values[1], values[2]);
            const dvec3 normal(values[3], values[4], values[5]);
            add_point(position, normal, name->second, sensors);
            summaries.add(position, normal);
        } catch (const Error& error) {
            fail("line {}: {}", rows.line(), error.what());
        }
    }
    if (summaries.ends_with_sums()) {
        fail(
            "line {} holds the sums of the rows above it. If it is a total, delete it or name it Total; if it is a "
            "sensor, give it a normal of length 1",
            last_line);
    }
    marks.require_certain();
    return sensors;
}

Sensors load_sensors(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    return in_file(file, [&] {
        if (bytes.starts_with("PK\3\4")) fail("it is a workbook or an archive; save the sensors as CSV");
        Sensors sensors = lower_extension(file) == ".npy" ? sensors_of(parse_npy(bytes)) : parse_sensor_table(bytes);
        if (sensors.all.empty()) fail("it has no sensors; a row needs {}", fmt::join(column_names, ", "));
        return sensors;
    });
}

}  // namespace gnomon
