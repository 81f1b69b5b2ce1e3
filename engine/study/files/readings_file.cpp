#include "engine/study/files/readings_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <regex>

#include <utility>
#include "engine/formats/npy.h"
#include "engine/formats/parallel.h"
#include "engine/support/encoding.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// The numeric columns of the results.
struct Table {
    explicit Table(const StudyResult& of) : result(of), columns(of.columns()) {
        if (result.sensors.is_grid()) headings.emplace_back("area");
        for (const Column& column : columns) headings.push_back(column.name());
    }

    template <class Visit>
    void for_each_number(size_t row, const Visit& visit) const {
        const Sensor& sensor = result.sensors.all[row];
        for (int axis = 0; axis < 3; ++axis)
            visit((grain > 0 ? std::round(sensor.position[axis] * grain) / grain : sensor.position[axis]) + 0.0);
        for (int axis = 0; axis < 3; ++axis) visit(sensor.normal[axis] + 0.0F);
        if (result.sensors.is_grid()) visit(sensor.area);
        for (const Column& column : columns) visit(static_cast<float>(result.value(column, row)));
    }

    const StudyResult& result;
    std::vector<Column> columns;
    /// A grid's positions are rounded to multiples of 1 / `grain`, because finer digits are single-precision noise.
    double grain = result.sensors.is_grid() ? std::pow(10, 6 - std::floor(std::log10(result.sensors.spacing))) : 0;
    std::vector<std::string> headings{"x", "y", "z", "nx", "ny", "nz"};
};

}  // namespace

std::string csv_text(std::string_view text) {
    // Matches what a spreadsheet would convert: a formula, a date, a time, a truth value, or any number but a plain
    // count.
    static const std::regex converted_by_spreadsheet(
        R"(([-+=@].*|(?![1-9]\d{0,10}$)[$(.]?\d[-+\d\s.,:/%)e]*([ap]m)?|true|false|)"
        R"((\d+[-/ ]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[-/ ]?\d*))",
        std::regex::icase);
    constexpr size_t max_matched_length = 40;
    const std::string plain = readable(text);
    std::string cell =
        std::regex_match(std::string(trimmed(plain).substr(0, max_matched_length)), converted_by_spreadsheet) ? "\"'"
                                                                                                              : "\"";
    for (const char letter : plain) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

void write_readings_csv(const std::filesystem::path& file, const StudyResult& result) {
    const Table table(result);
    std::vector<std::string> names;
    bool is_ascii = true;
    for (const std::string& name : result.sensors.names) {
        names.push_back(csv_text(name));
        is_ascii = is_ascii && std::all_of(name.begin(), name.end(), [](unsigned char byte) { return byte < 0x80; });
    }
    constexpr size_t block = 16'384;
    std::vector<std::string> blocks(result.with.size() / block + 1);
    for_each_block(result.with.size(), block, [&](size_t begin, size_t end) {
        const auto out = std::back_inserter(blocks[begin / block]);
        for (size_t row = begin; row < end; ++row) {
            fmt::format_to(out, "{},{}", row, names[result.sensors.all[row].name]);
            table.for_each_number(row, [&](auto number) {
                fmt::format_to(out, ",{:.{}g}", number, sizeof number == sizeof(double) ? 13 : 7);
            });
            fmt::format_to(out, "\n");
        }
    });
    // Without a byte-order mark, Excel takes UTF-8 for the system's code page.
    std::string text =
        fmt::format("{}sensor,name,{}\n", is_ascii ? "" : "\xEF\xBB\xBF", fmt::join(table.headings, ","));
    for (std::string& rows : blocks) text += std::exchange(rows, {});
    write_file(file, text);
}

void write_readings_npy(const std::filesystem::path& file, const StudyResult& result) {
    const Table table(result);
    std::vector<double> numbers;
    numbers.reserve(result.with.size() * table.headings.size());
    for (size_t row = 0; row < result.with.size(); ++row)
        table.for_each_number(row, [&](double number) { numbers.push_back(number); });
    write_npy_file(file, fmt::format("[('{}', '<f8')]", fmt::join(table.headings, "', '<f8'), ('")),
                   {result.with.size()}, bytes_of<double>(numbers));
}

}  // namespace gnomon
