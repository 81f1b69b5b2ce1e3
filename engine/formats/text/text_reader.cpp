#include "engine/formats/text/text_reader.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

std::string_view trim_end(std::string_view text) {
    while (!text.empty() && static_cast<uint8_t>(text.back()) <= ' ') text.remove_suffix(1);
    return text;
}

std::optional<double> parse_unsigned(std::string& text) {
    if (text.empty() || text[0] == '-') return std::nullopt;
    // Microsoft's C library writes 1.#INF, 1.#IND, 1.#QNAN and nan(ind).
    if (text.starts_with("1.#inf")) return HUGE_VAL;
    if (text.starts_with("1.#") || text.starts_with("nan(")) return std::nan("");
    double value = 0;
    if (text.starts_with("0x")) {
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data() + 2, end, value, std::chars_format::hex);
        return stop == end && error == std::errc() ? std::optional(value) : std::nullopt;
    }
    if (text.ends_with('f') && text != "inf") text.pop_back();
    std::replace(text.begin(), text.end(), 'd', 'e');  // Fortran's exponent
    // Some files put the exponent's sign before the letter, as in 3.1+e2.
    if (const size_t sign = text.find_first_of("+-"); sign != std::string::npos && text[sign + 1] == 'e')
        std::swap(text[sign], text[sign + 1]);
    const char* end = text.data() + text.size();
    const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
    return stop == end && error != std::errc::invalid_argument ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<double> parse_number(std::string_view word) {
    constexpr std::string_view typeset_minus = "\xE2\x88\x92";
    if (word.ends_with(',')) word.remove_suffix(1);
    const bool negative = word.starts_with('-') || word.starts_with(typeset_minus);
    if (negative || word.starts_with('+')) word.remove_prefix(word[0] == typeset_minus[0] ? typeset_minus.size() : 1);
    std::string text = lower_case(word);
    std::replace(text.begin(), text.end(), ',', '.');
    const std::optional<double> value = parse_unsigned(text);
    return value && negative ? -*value : value;
}

size_t TextReader::blank_length(const char* at) const {
    if (static_cast<uint8_t>(*at) <= ' ') return is_line_end(*at) ? 0 : 1;
    if (*at == '\xC2') return at + 1 != end_ && at[1] == '\xA0' ? 2 : 0;  // a no-break space
    if (*at != '\\') return 0;
    const char* next = at + 1;
    while (next != end_ && (*next == ' ' || *next == '\t')) ++next;
    if (next == end_) return static_cast<size_t>(next - at);
    if (!is_line_end(*next)) return 0;
    const bool crlf = *next == '\r' && next + 1 != end_ && next[1] == '\n';
    return static_cast<size_t>(next - at) + (crlf ? 2 : 1);
}

void TextReader::skip_blanks() {
    for (size_t length = 0; at_ != end_ && (length = blank_length(at_)) > 0;) at_ += length;
}

std::string_view TextReader::word() {
    if (!has_word()) return {};
    const char* start = at_;
    while (!at_word_end()) ++at_;
    return {start, static_cast<size_t>(at_ - start)};
}

std::string_view TextReader::rest() {
    skip_blanks();
    const char* start = at_;
    at_ = std::find_if(at_, end_, is_line_end);
    return trim_end({start, static_cast<size_t>(at_ - start)});
}

std::string_view TextReader::name() {
    const std::string_view text = rest();
    return text.starts_with("# ") ? std::string_view() : without_comment(text, true);
}

void TextReader::next_line() {
    if (take('\n')) return;
    while (!word().empty()) {
    }
    // A backslash at the end of a comment is most often the end of a Windows path, so it continues nothing.
    rest();
    take('\r');
    take('\n');
}

double TextReader::number() {
    if (!has_word()) refuse_word("a number");
    double value = 0;
    const auto [stop, error] = fast_float::from_chars(at_, end_, value);
    if (error == std::errc() && (stop == end_ || ends_word(stop) || (*stop == '#' && stop[-1] != '.'))) {
        at_ = stop;
        return value;
    }
    const char* start = at_;
    if (const std::optional<double> unusual = parse_number(word())) return *unusual;
    at_ = start;
    refuse_word("a number");
}

int64_t TextReader::integer() {
    const char* start = at_;
    const bool negative = take('-');
    if (!negative) take('+');
    const char* digits = at_;
    uint64_t value = 0;
    for (; at_ != end_ && *at_ >= '0' && *at_ <= '9'; ++at_) value = 10 * value + static_cast<uint64_t>(*at_ - '0');
    if (at_ == digits || at_ - digits > 18) {
        at_ = start;
        refuse_word("a whole number");
    }
    return negative ? -static_cast<int64_t>(value) : static_cast<int64_t>(value);
}

size_t TextReader::line() const {
    size_t line = 1;
    for (const char* at = begin_; at != at_; ++at) {
        if (*at == '\n' || (*at == '\r' && (at + 1 == end_ || at[1] != '\n'))) ++line;
    }
    return line;
}

void TextReader::refuse_word(std::string_view wanted) {
    const std::string_view found = word();
    if (!found.empty()) refuse("expected {}, but found {}", wanted, excerpt(found));
    refuse("expected {}, but the {}", wanted, at_end() ? "file ends; it may have been cut short" : "line ends");
}

std::string_view without_comment(std::string_view text, bool only_alone) {
    const auto is_blank = [&](size_t at) { return at >= text.size() || static_cast<uint8_t>(text[at]) <= ' '; };
    for (size_t at = text.find('#', 1); at != std::string_view::npos; at = text.find('#', at + 1)) {
        if (!is_blank(at - 1) || (only_alone && !is_blank(at + 1))) continue;
        const size_t digits = text.find_first_not_of(" \t", at + 1);
        const size_t after = text.find_first_not_of("0123456789._", digits);
        const size_t next = text.find_first_not_of(" \t", after);
        const bool is_number = digits != after && (next == std::string_view::npos || text[next] == '#');
        if (!is_number) return trim_end(text.substr(0, at));
    }
    return text;
}

}  // namespace gnomon
