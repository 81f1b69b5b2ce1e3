#include "engine/options/values.h"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "engine/formats/toml/lights.h"
#include "engine/scene/calendar.h"
#include "engine/support/nearest_word.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

[[noreturn]] void expected(std::string_view what, std::string_view text) {
    throw UsageError(fmt::format("expected {}, not \"{}\"", what, text));
}

/// Returns nothing unless the text is exactly `count` finite numbers.
std::optional<std::vector<double>> numbers_in(std::string_view text, char separator, size_t count) {
    std::vector<double> numbers;
    for (std::string_view word : split(text, separator)) {
        while (word.starts_with(' ') || word.starts_with('+')) word.remove_prefix(1);
        while (word.ends_with(' ')) word.remove_suffix(1);
        double number = 0;
        const auto [stop, error] = fast_float::from_chars(word.data(), word.data() + word.size(), number);
        if (error != std::errc() || stop != word.data() + word.size() || !(std::abs(number) < 1e30))
            return std::nullopt;
        numbers.push_back(number);
    }
    return numbers.size() == count ? std::optional(numbers) : std::nullopt;
}

bool is_count(double number, uint32_t min, uint32_t max) {
    return number >= min && number <= max && number == std::floor(number);
}

}  // namespace

double parse_number(std::string_view text, double min, double max) {
    const auto numbers = numbers_in(text, ',', 1);
    if (!numbers || numbers->front() < min || numbers->front() > max) {
        expected(fmt::format("a number from {} to {}", min, max), text);
    }
    return numbers->front();
}

uint32_t parse_count(std::string_view text, uint32_t min, uint32_t max) {
    const auto numbers = numbers_in(text, ',', 1);
    if (!numbers || !is_count(numbers->front(), min, max)) {
        expected(fmt::format("a whole number from {} to {}", min, max), text);
    }
    return static_cast<uint32_t>(numbers->front());
}

dvec2 parse_pair(std::string_view text) {
    const auto numbers = numbers_in(text, ',', 2);
    if (!numbers) expected("two numbers, such as 2,0.5", text);
    return {(*numbers)[0], (*numbers)[1]};
}

dvec3 parse_point(std::string_view text) {
    const auto numbers = numbers_in(text, ',', 3);
    if (!numbers) expected("three numbers, such as -11,2,0.5", text);
    return {(*numbers)[0], (*numbers)[1], (*numbers)[2]};
}

dvec3 parse_direction(std::string_view text) {
    const dvec3 direction = parse_point(text);
    if (!(glm::length(direction) > 0)) expected("a direction that is not zero", text);
    return direction;
}

Section parse_section(std::string_view text) {
    if (lower_case(text) == "none") return {};
    const std::vector<double> numbers = numbers_in(text, ',', 6).value_or(std::vector<double>(6));
    const Section section{{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
    if (!(glm::length(section.normal) > 0))
        expected("a point and a normal that is not zero, such as 0,1.2,0,0,1,0", text);
    return section;
}

Size parse_size(std::string_view text, uint32_t max) {
    const auto numbers = numbers_in(lower_case(text), 'x', 2);
    if (!numbers || !is_count((*numbers)[0], 1, max) || !is_count((*numbers)[1], 1, max)) {
        expected(fmt::format("WIDTHxHEIGHT, each from 1 to {}", max), text);
    }
    return {static_cast<uint32_t>((*numbers)[0]), static_cast<uint32_t>((*numbers)[1])};
}

std::vector<Size> parse_sizes(std::string_view text, uint32_t max) {
    std::vector<Size> sizes;
    for (const std::string_view word : split(text, ',')) sizes.push_back(parse_size(word, max));
    return sizes;
}

vec3 parse_color(std::string_view text, double max) {
    const dvec3 color = parse_point(text);
    if (std::min({color.r, color.g, color.b}) < 0) expected("a colour that is not negative", text);
    if (std::max({color.r, color.g, color.b}) > max) expected(fmt::format("a colour from 0 to {}", max), text);
    return color;
}

glm::uvec2 parse_pixel(std::string_view text) {
    const auto numbers = numbers_in(text, ',', 2);
    if (!numbers || !is_count((*numbers)[0], 0, UINT32_MAX) || !is_count((*numbers)[1], 0, UINT32_MAX)) {
        expected("X,Y in whole pixels from the top left, such as 640,360", text);
    }
    return {(*numbers)[0], (*numbers)[1]};
}

std::string checked_date(std::string_view text) {
    SunPlace in_a_leap_year{.year = 2028};
    parse_date(text, in_a_leap_year);
    return std::string(text);
}

std::string parse_light_table(std::string_view text) {
    try {
        parse_light(text, Lighting{}.zenith, [](const Light& light) { return light.intensity; });
    } catch (const Error& error) {
        throw UsageError(fmt::format(R"({}. A light looks like 'kind = "point", position = [0, 3, 0]')", error.what()));
    }
    return std::string(text);
}

namespace {

/// Splits at the last equals sign, since a name may contain one.
std::pair<std::string, std::string_view> name_and_value(std::string_view text) {
    const size_t mark = text.rfind('=');
    if (mark == std::string_view::npos) expected("NAME=X,Y,Z", text);
    return {std::string(text.substr(0, mark)), text.substr(mark + 1)};
}

}  // namespace

ObjectEdit parse_move(std::string_view text) {
    const auto [name, value] = name_and_value(text);
    return {.name = name, .offset = parse_point(value)};
}

ObjectEdit parse_turn(std::string_view text) {
    const auto [name, value] = name_and_value(text);
    return {.name = name, .rotate = parse_point(value)};
}

ObjectEdit parse_scale(std::string_view text) {
    const auto [name, value] = name_and_value(text);
    const dvec3 scale =
        value.find(',') == std::string_view::npos ? dvec3(parse_number(value, -1e30, 1e30)) : parse_point(value);
    if (glm::any(glm::equal(scale, dvec3(0)))) expected("factors other than 0", text);
    return {.name = name, .scale = scale};
}

ObjectEdit parse_pivot(std::string_view text) {
    const auto [name, value] = name_and_value(text);
    if (value.find(',') != std::string_view::npos) return {.name = name, .pivot = parse_point(value)};
    const bool is_foot = parse_name(value, std::to_array<std::string_view>({"middle", "foot"})) == 1;
    return {.name = name, .pivot = dvec3(0), .pivots_on_foot = is_foot};
}

size_t parse_name(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::find(names.begin(), names.end(), lower_case(text));
    if (found != names.end()) return static_cast<size_t>(found - names.begin());
    const std::string_view nearest = nearest_word(text, names);
    throw UsageError(fmt::format("there is no \"{}\".{} The choices are {}.", text,
                                 nearest.empty() ? "" : fmt::format(" Did you mean {}?", nearest),
                                 fmt::join(names, ", ")));
}

}  // namespace gnomon
