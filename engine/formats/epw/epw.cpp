#include "engine/formats/epw/epw.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/formats/in_file.h"
#include "engine/formats/text/cells.h"
#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

double number_in(const CellReader& row, size_t column, std::string_view what, double low, double high) {
    if (column >= row.cells().size()) fail("line {} ends before its {}", row.line(), what);
    const std::optional<double> value = parse_number(row.cells()[column]);
    if (!(value >= low && value <= high)) {
        fail("line {}: its {} is {}, and must be from {} to {}", row.line(), what, excerpt(row.cells()[column]), low,
             high);
    }
    return *value;
}

/// Reads the header's lines, up to the first row of data.
void read_header(CellReader& rows, Weather& weather) {
    constexpr std::string_view time_offset_key = "irradiance time offset (h):";
    bool has_location = false;
    bool is_pvgis = false;
    std::optional<double> time_offset;
    while (rows.next_row() && !(has_location && parse_number(rows.cells().front()))) {
        const std::string line = lower_case(fmt::format("{}", fmt::join(rows.cells(), ",")));
        if (line.starts_with("location,")) {
            has_location = true;
            weather.latitude = number_in(rows, 6, "latitude", -90, 90);
            weather.longitude = number_in(rows, 7, "longitude", -180, 180);
            weather.utc_offset = number_in(rows, 8, "time zone", -12, 14);
            weather.station = line.starts_with("location,unknown,") ? "" : readable(rows.cells()[1]);
            is_pvgis = line.find("ecmwf/era,unknown") != std::string::npos || line.find("pvgis") != std::string::npos;
        }
        if (const size_t at = line.find(time_offset_key); at != std::string::npos)
            time_offset = parse_number(trimmed(std::string_view(line).substr(at + time_offset_key.size())));
    }
    if (!has_location) fail("it has no LOCATION line, so it is not an EPW file");
    // PVGIS uses UTC whatever its header says. A comment may give how long before a row's end the satellite image was
    // taken.
    if (is_pvgis || time_offset) weather.utc_offset = std::abs(time_offset.value_or(2)) <= 1 ? -*time_offset - 0.5 : 0;
}

}  // namespace

Weather parse_epw(std::string_view bytes) {
    std::string storage;
    const std::string_view text = decode_text(bytes, storage);
    CellReader rows(text, separator_of(text), CellReader::Quotes::end_with_line);
    Weather weather;
    read_header(rows, weather);

    std::map<std::chrono::month_day, std::array<int, 24>> counts;
    for (bool has_row = !rows.cells().empty(); has_row; has_row = rows.next_row()) {
        const auto whole = [&](size_t column, std::string_view what, double high) {
            return static_cast<unsigned>(number_in(rows, column, what, 1, high));
        };
        const auto is_missing = [&](size_t column) {
            return column < rows.cells().size() &&
                   (rows.cells()[column].empty() || parse_number(rows.cells()[column]) >= 9999);
        };
        const auto watts = [&](size_t column, std::string_view what) {
            if (is_missing(column)) fail("line {}: its {} is missing", rows.line(), what);
            // Instruments read a little below 0 at night.
            return std::max(number_in(rows, column, what, -50, 2000), 0.0);
        };
        const std::chrono::month_day date(std::chrono::month(whole(1, "month", 12)),
                                          std::chrono::day(whole(2, "day", 31)));
        if (!date.ok()) fail("line {}: that month has no such day", rows.line());
        const unsigned hour = whole(3, "hour", 24) - 1;
        // Several rows for one hour, from subhourly data or from several years, are averaged.
        const double weight = 1.0 / ++counts[date].at(hour);
        Irradiance& mean = weather.days[date].at(hour);
        mean.global += weight * ((is_missing(13) ? std::nan("") : watts(13, "global radiation")) - mean.global);
        mean.beam += weight * (watts(14, "direct radiation") - mean.beam);
        mean.diffuse += weight * (watts(15, "diffuse radiation") - mean.diffuse);
    }
    if (counts.empty()) fail("it has no rows of weather");
    for (const auto& [date, hours] : counts) {
        if (const auto none = std::find(hours.begin(), hours.end(), 0); none != hours.end()) {
            fail("it has no row for hour {} of month {}, day {}", none - hours.begin() + 1,
                 static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
        }
    }
    return weather;
}

std::shared_ptr<const Weather> load_weather(const std::filesystem::path& file, std::optional<double> shift) {
    const std::string bytes = read_file(file);
    return in_file(file, [&] {
        const auto weather = std::make_shared<Weather>(parse_epw(bytes));
        weather->file = file;
        set_shift(*weather, shift);
        return weather;
    });
}

}  // namespace gnomon
