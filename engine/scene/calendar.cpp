#include "engine/scene/calendar.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <regex>
#include <sstream>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

constexpr auto months = std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                                         "august", "september", "october", "november", "december"});

/// Matches a whole text against one regular expression after another. The text is first trimmed and put in lower case.
class TextMatcher {
public:
    explicit TextMatcher(std::string_view text) : text_(lower_case(trimmed(text))) {
        // Replace typographic signs, which come with text that is copied from maps and articles.
        for (const auto& [fancy, plain] : {std::pair{"−", "-"},
                                           {"′", "'"},
                                           {"’", "'"},
                                           {"″", "\""},
                                           {"”", "\""},
                                           {"°", "d"},
                                           {"º", "d"},
                                           {"\u00a0", " "},
                                           {"\u202f", " "}}) {
            for (size_t at = 0; text_.size() < max_length && (at = text_.find(fancy)) != std::string::npos;)
                text_.replace(at, std::string_view(fancy).size(), plain);
        }
    }

    bool matches(const std::string& pattern) {
        return text_.size() < max_length && std::regex_match(text_, groups_, std::regex(pattern));
    }
    std::string operator[](size_t group) const { return groups_[group]; }

    /// The number in a capture group, with a decimal point or comma; 0 if the group is empty.
    double number(size_t group) const {
        std::string digits = groups_[group];
        std::replace(digits.begin(), digits.end(), ',', '.');
        std::istringstream stream(digits);
        stream.imbue(std::locale::classic());
        double value = 0;
        stream >> value;
        return value;
    }
    int whole(size_t group) const { return static_cast<int>(number(group)); }

private:
    static constexpr size_t max_length = 100;

    std::string text_;
    std::smatch groups_;
};

/// The month whose name starts with `start`, counted from 1, or 0 if there is none.
int month_named(const std::string& start) {
    const auto found =
        std::find_if(months.begin(), months.end(), [&](std::string_view name) { return name.starts_with(start); });
    return found == months.end() ? 0 : static_cast<int>(found - months.begin()) + 1;
}

/// Parses a date into year, month and day.
glm::ivec3 parse_year_month_day(std::string_view text, int default_year) {
    const std::string day = R"((\d\d?)(?:st|nd|rd|th)?)";
    const std::string gap = "[-./, ]*";
    const std::string month = "([a-z]{3,9})";
    const std::string year = R"((?:[-./, ]+(\d{4}))?)";
    TextMatcher date(text);
    if (date.matches(R"((\d{4}) *[-./ ] *(\d\d?) *[-./ ] *(\d\d?)\.?)") || date.matches(R"((\d{4})(\d\d)(\d\d))"))
        return {date.whole(1), date.whole(2), date.whole(3)};
    if (date.matches(R"((\d{4}))" + gap + month + gap + day))
        return {date.whole(1), month_named(date[2]), date.whole(3)};
    const auto year_in = [&](size_t group) { return date[group].empty() ? default_year : date.whole(group); };
    if (date.matches(day + "(?: of)?" + gap + month + year)) return {year_in(3), month_named(date[2]), date.whole(1)};
    if (date.matches(month + gap + day + year)) return {year_in(3), month_named(date[1]), date.whole(2)};
    if (date.matches(R"((\d\d?) *([-./ ]) *(\d\d?) *\2 *(\d{4}))")) {
        const int first = date.whole(1);
        const int second = date.whole(3);
        if (second > 12) return {date.whole(4), first, second};
        // Wherever dates are written with points, the day comes first.
        if (first > 12 || first == second || date[2] == ".") return {date.whole(4), second, first};
        fail("\"{0}\" may have the day or the month first; write {1}-{3:02}-{2:02} or {1}-{2:02}-{3:02}", text, date[4],
             first, second);
    }
    if (date.matches(R"(\d\d?[-./ ]+\w+[-./ ]+\d\d?)"))
        fail("\"{}\" does not say which part is the year; write all four digits of it, as in 2026-06-21", text);
    fail("\"{}\" is not a date, such as 2026-06-21 or 21 June 2026", text);
}

/// Refuses an ambiguous time: "14.30" is half past two on many clocks, but eighteen minutes past as a decimal number.
void refuse_clock_or_number(std::string_view text, const TextMatcher& parts, size_t hours, size_t minutes) {
    fail("\"{}\" may be hours and minutes, or a number of hours; write {}:{} or {}", text, parts[hours], parts[minutes],
         time_text(parts.number(hours) + parts.number(minutes) / 100));
}

/// Matches degrees, with a sign or a hemisphere letter, and with optional minutes and seconds.
const std::string angle_pattern =
    R"(([nsew]?) *([-+]?)(\d*[.,]?\d+|\d+\.)(?:(?: *[d:] *| +)(\d+(?:[.,]\d+)?)(?:(?: *[':] *| +)(\d+(?:[.,]\d+)?) *(?:"|'')?| *')?| *d)? *([nsew]?))";

struct Angle {
    double degrees;
    char hemisphere;  ///< the hemisphere's letter, or 0 if there is none
    bool is_bare;     ///< the minutes follow with no mark, so the text might be two numbers
};

std::optional<Angle> parse_angle(std::string_view text) {
    TextMatcher parts(text);
    if (!parts.matches(angle_pattern)) return std::nullopt;
    const std::string letters = parts[1] + parts[6];
    const bool has_minutes = !parts[4].empty();
    if (letters.size() + parts[2].size() > 1 || parts.number(4) >= 60 || parts.number(5) >= 60 ||
        (has_minutes && parts[3].find_first_of(".,") != std::string::npos))
        return std::nullopt;
    const double size = parts.number(3) + parts.number(4) / 60 + parts.number(5) / 3600;
    return Angle{parts[2] == "-" || letters == "s" || letters == "w" ? -size : size, letters[0],
                 has_minutes && letters.empty() && parts[0].find_first_of("d:") == std::string::npos};
}

bool fits(const Angle& found, std::string_view hemispheres, double max_degrees) {
    return !found.is_bare && std::abs(found.degrees) <= max_degrees &&
           (found.hemisphere == 0 || hemispheres.find(found.hemisphere) != std::string_view::npos);
}

}  // namespace

void parse_date(std::string_view text, SunPlace& place) {
    const glm::ivec3 date = parse_year_month_day(text, place.year);
    if (!(std::chrono::year(date.x) / date.y / date.z).ok()) fail("\"{}\" is not a day of the calendar", text);
    place.year = date.x;
    place.month = date.y;
    place.day = date.z;
}

double parse_time(std::string_view text) {
    TextMatcher time(text);
    if (time.matches("noon|midday")) return 12;
    if (time.matches("midnight")) return 0;
    double hour = -1;
    const auto by_clock = [&](int hours) {
        return time.whole(2) > 59 || time.whole(3) > 59 ? -1
                                                        : (3600 * hours + 60 * time.whole(2) + time.number(3)) / 3600;
    };
    if (time.matches(R"((\d\d?)(?:[:.](\d\d)(?::(\d\d))?)? *([ap])\.? ?m\.?)")) {
        if (time.whole(1) >= 1 && time.whole(1) <= 12) hour = by_clock(time.whole(1) % 12 + (time[4] == "p" ? 12 : 0));
    } else if (time.matches(R"((\d\d?):(\d\d?)(?::(\d\d?(?:\.\d+)?))? *h?)") ||
               time.matches(R"((\d\d?) *h *(\d\d)?())") || time.matches(R"((\d\d?)(\d\d)())")) {
        hour = by_clock(time.whole(1));
    } else if (time.matches(R"((\d\d?)[.,](0[1-9]|[1-5]\d))")) {
        refuse_clock_or_number(text, time, 1, 2);
    } else if (time.matches(R"((\d\d?(?:[.,]\d+)?))")) {
        hour = time.number(1);
    }
    if (!(hour >= 0 && hour <= 24)) fail("\"{}\" is not a time from 00:00 to 24:00, such as 14:30 or 2:30 pm", text);
    return hour;
}

double parse_utc_offset(std::string_view text) {
    const std::string start = "(?:utc|gmt)? *([-+]?) *";
    TextMatcher offset(text);
    if (offset.matches("utc|gmt|z")) return 0;
    double size = HUGE_VAL;
    if (offset.matches(start + R"((\d\d?):?([0-5]\d))")) {
        size = offset.number(2) + offset.number(3) / 60;
    } else if (offset.matches(start + R"((\d\d?)[.,](30|45))")) {
        refuse_clock_or_number(text, offset, 2, 3);
    } else if (offset.matches(start + R"((\d*[.,]?\d+) *h?)")) {
        size = offset.number(2);
    }
    if (size > 24) fail("\"{}\" is not an offset of up to 24 hours, such as 2, -3.5 or +05:30", text);
    return offset[1] == "-" && size > 0 ? -size : size;
}

double parse_latitude(std::string_view text) {
    const std::optional<Angle> found = parse_angle(text);
    if (!found || !fits(*found, "ns", 90))
        fail("\"{}\" is not a latitude of up to 90 degrees, such as -33.9 or 33.9 S", text);
    return found->degrees;
}

double parse_longitude(std::string_view text) {
    const std::optional<Angle> found = parse_angle(text);
    if (!found || !fits(*found, "ew", 180))
        fail("\"{}\" is not a longitude of up to 180 degrees, such as -74 or 74 W", text);
    return found->degrees;
}

// A comma may separate the two angles or be a decimal mark, so every split is tried, and all valid splits must agree.
dvec2 parse_place(std::string_view text) {
    TextMatcher whole(text);
    const std::string plain = whole.matches(R"([(\[@]?(.*?)[)\]]?)") ? whole[1] : "";
    std::optional<dvec2> place;
    for (size_t cut = 1; cut + 1 < plain.size(); ++cut) {
        const bool follows_letter = plain[cut - 1] == 'n' || plain[cut - 1] == 's';
        const bool is_separator = std::string_view(",;/ ").find(plain[cut]) != std::string_view::npos;
        if (!is_separator && !follows_letter) continue;
        std::optional<Angle> north = parse_angle(plain.substr(0, cut));
        std::optional<Angle> east = parse_angle(plain.substr(is_separator ? cut + 1 : cut));
        if (!north || !east) continue;
        if (north->hemisphere != 0 && east->hemisphere != 0 && !fits(*north, "ns", 180)) std::swap(north, east);
        if (!fits(*north, "ns", 90) || !fits(*east, "ew", 180)) continue;
        const dvec2 reading(north->degrees, east->degrees);
        if (place && *place != reading) {
            fail("\"{}\" may mean {},{} or {},{}; write the decimals with points", text, place->x, place->y, reading.x,
                 reading.y);
        }
        place = reading;
    }
    if (!place) {
        fail("\"{}\" is not degrees north up to 90 and degrees east up to 180, such as -33.9,151.2 or 48.85 N, 2.35 E",
             text);
    }
    return *place;
}

std::string place_text(const SunPlace& place) {
    return fmt::format("{:.2f}° {}, {:.2f}° {}", std::abs(place.latitude), place.latitude < 0 ? 'S' : 'N',
                       std::abs(place.longitude), place.longitude < 0 ? 'W' : 'E');
}

std::string north_text(const SunPlace& place) {
    return fmt::format("north at {:g}°", std::round(place.north * 10) / 10 + 0.0);
}

std::string date_text(const SunPlace& place) {
    return fmt::format("{:04}-{:02}-{:02}", place.year, place.month, place.day);
}

std::string time_text(double hour) {
    const long minutes = std::lround(hour * 60);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

std::string offset_text(double hours) {
    return (hours < 0 ? "-" : "+") + time_text(std::abs(hours));
}

std::string clock_text(const SunPlace& place) {
    return fmt::format("{}{}UTC{}", place.zone, place.zone.empty() ? "" : ", ", offset_text(place.utc_offset));
}

std::string moment_text(const SunPlace& place) {
    return fmt::format("{} {} ({})", date_text(place), time_text(place.hour), clock_text(place));
}

}  // namespace gnomon
