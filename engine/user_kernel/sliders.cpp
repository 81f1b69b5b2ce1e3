#include "engine/user_kernel/sliders.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// The part of a comment that is still to be read.
struct CommentReader {
    std::string_view rest;

    void skip(std::string_view letters) { rest.remove_prefix(std::min(rest.find_first_not_of(letters), rest.size())); }

    bool take(std::string_view word) {
        skip(" \t\r\n");
        if (lower_case(rest.substr(0, word.size())) != word) return false;
        rest.remove_prefix(word.size());
        return true;
    }

    std::optional<double> take_number() {
        CommentReader after = *this;
        after.take("+");
        // In "1..64", the first dot is no decimal point.
        const std::string_view text = after.rest.substr(0, after.rest.find(".."));
        double value = 0;
        const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
        after.rest.remove_prefix(static_cast<size_t>(end - text.data()));
        if (after.rest.starts_with('f') && !after.rest.starts_with("fr")) after.rest.remove_prefix(1);
        *this = after;
        return value;
    }

    std::optional<std::pair<double, double>> take_range() {
        CommentReader after = *this;
        after.skip(" \t,;");
        after.take("from");
        const std::optional<double> low = after.take_number();
        const std::optional<double> high =
            low && (after.take("to") || after.take("..")) ? after.take_number() : std::nullopt;
        if (!low || !high) return std::nullopt;
        *this = after;
        return std::pair(*low, *high);
    }
};

void require_sound(const Slider& slider, std::string_view type) {
    const double lowest = type == "float" ? std::numeric_limits<float>::lowest() : type == "int" ? INT32_MIN : 0.0;
    const double highest = type == "float" ? std::numeric_limits<float>::max()
                           : type == "int" ? INT32_MAX
                                           : 1.0 * UINT32_MAX;
    for (const double value : {slider.initial, slider.min, slider.max}) {
        if (value < lowest || value > highest || (slider.is_integer && value != std::round(value)))
            fail("{} has the type {}, which cannot hold {}", slider.name, type, value);
    }
    if (slider.min > slider.max)
        fail("the range of {} runs backward, from {} to {}", slider.name, slider.min, slider.max);
    if (slider.initial < slider.min || slider.initial > slider.max) {
        fail("the default of {}, {}, is not in its range, from {} to {}", slider.name, slider.initial, slider.min,
             slider.max);
    }
}

}  // namespace

double Slider::value_among(const std::map<std::string, double, std::less<>>& values) const {
    const auto given = values.find(name);
    if (given == values.end()) return initial;
    return std::clamp(is_integer ? std::round(given->second) : given->second, min, max);
}

Slider parse_slider(std::string name, std::string_view type, std::string_view comment) {
    Slider slider{std::move(name), type != "float"};
    CommentReader reader{comment};
    std::optional<std::pair<double, double>> range = reader.take_range();
    std::optional<double> initial;
    if (CommentReader after = reader; !range) {
        if (after.take("default")) after.skip(" \t:=");
        initial = after.take_number();
        if (initial) reader = after;
        range = reader.take_range();
    }
    reader.skip(" \t\r\n,;:");
    // Numbers that are left over were meant as a default or a range, and a slider without them would be wrong.
    if (CommentReader after = reader; (after.take("from") && after.take_number()) || after.take_number() ||
                                      (initial && (reader.rest.starts_with('[') || reader.rest.starts_with('('))))
        fail("the comment on {} must read like /* 0.5, from 0 to 2 */", slider.name);

    slider.initial = initial.value_or(range ? range->first : slider.initial);
    slider.min = range ? range->first : std::min(0.0, 2 * slider.initial);
    slider.max = range ? range->second : std::max(slider.is_integer ? 10.0 : 1.0, 2 * slider.initial);
    slider.help = trimmed(reader.rest.substr(0, reader.rest.find_first_of("\r\n")));
    require_sound(slider, type);
    return slider;
}

}  // namespace gnomon
