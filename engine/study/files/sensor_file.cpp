#include "engine/study/files/sensor_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include <utility>
#include "engine/formats/in_file.h"
#include "engine/formats/npy.h"
#include "engine/formats/text/encoding.h"
#include "engine/formats/text/text_reader.h"
#include "engine/study/files/cells.h"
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

/// Reads a row as the header. Returns nothing if the row is not a header, such as a title.
std::optional<Columns> as_header(const CellReader& row) {
    Cells headings(row.cells().size());
    std::transform(row.cells().begin(), row.cells().end(), headings.begin(), heading_of);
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
    const auto is_number = [](const std::string& cell) { return parse_number(cell).has_value(); };
    std::optional<size_t> unknown_header;
    while (rows.next_row()) {
        if (const std::optional<Columns> columns = as_header(rows)) {
            // A row of units may follow.
            if (rows.next_row() && std::none_of(rows.cells().begin(), rows.cells().end(), is_number)) rows.next_row();
            return *columns;
        }
        const Cells& cells = rows.cells();
        if (std::count_if(cells.begin(), cells.end(), is_number) < 3) {
            const bool is_prose =
                separator == ' ' &&
                std::find_first_of(cells.begin(), cells.end(), column_names.begin(), column_names.end(),
                                   [](const std::string& cell, std::string_view name) {
                                       return heading_of(cell) == name;
                                   }) == cells.end();
            if (cells.size() >= 6 && !is_prose) unknown_header = rows.line();
            continue;
        }
        // A title may contain numbers too, so look a few rows ahead for a header.
        CellReader ahead = rows;
        bool has_header = false;
        for (int row = 0; row < 5 && !has_header && ahead.next_row(); ++row) has_header = as_header(ahead).has_value();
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
        if (cells.front().starts_with('#') && cells.size() < column_names.size()) continue;
        try {
            if (cells.size() > columns.count) {
                fail("it has {} cells, and the table {} columns. Quote a cell that has the separator in it",
                     cells.size(), columns.count);
            }
            const auto [name, is_new] = names.try_emplace(
                columns.name && *columns.name < cells.size() ? readable(cells[*columns.name]) : "", names.size());
            if (is_new) sensors.names.push_back(name->first);
            const std::array values{number(0), number(1), number(2), number(3), number(4), number(5)};
            add_point({values[0], values[1], values[2]}, {values[3], values[4], values[5]}, name->second, sensors);
        } catch (const Error& error) {
            fail("line {}: {}", rows.line(), error.what());
        }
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
