#include "engine/formats/toml/calendar.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace gnomon {
namespace {

/// Empty unless the text is groups of one to four digits with the separator between them.
std::vector<int> groups_in(std::string_view text, char separator) {
    std::vector<int> groups;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        const std::string digits(text.substr(start, end - start));
        if (digits.empty() || digits.size() > 4 || digits.find_first_not_of("0123456789") != std::string::npos)
            return {};
        groups.push_back(std::stoi(digits));
        start = end + 1;
    }
    return groups;
}

}  // namespace

bool read_date(std::string_view text, SunPlace& place) {
    const std::vector<int> parts = groups_in(text, '-');
    // A short year is more likely a date in another order than one in antiquity.
    if (parts.size() != 3 || text.find('-') != 4 || parts[1] > 12 || parts[2] > 31) return false;
    if (!(std::chrono::year(parts[0]) / parts[1] / parts[2]).ok()) return false;
    place.year = parts[0];
    place.month = parts[1];
    place.day = parts[2];
    return true;
}

std::string date_text(const SunPlace& place) {
    return fmt::format("{:04}-{:02}-{:02}", place.year, place.month, place.day);
}

std::optional<double> hour_in(std::string_view text) {
    std::vector<int> parts = groups_in(text, ':');
    if (parts.size() == 2) parts.push_back(0);
    if (parts.size() != 3 || parts[1] > 59 || parts[2] > 59) return std::nullopt;
    const double hour = (3600 * parts[0] + 60 * parts[1] + parts[2]) / 3600.0;
    return hour <= 24 ? std::optional(hour) : std::nullopt;
}

std::optional<std::string> clock_text(double hour) {
    const long minutes = std::lround(hour * 60);
    const std::string text = fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
    return hour_in(text) == hour ? std::optional(text) : std::nullopt;
}

}  // namespace gnomon
