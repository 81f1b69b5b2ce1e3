#include "engine/support/text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <mutex>
#include <optional>
#include <set>

namespace gnomon {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (size_t start = 0; start <= text.size(); start += pieces.back().size() + 1)
        pieces.push_back(text.substr(start, text.find(separator, start) - start));
    return pieces;
}

bool matches_glob(std::string_view text, std::string_view pattern) {
    const std::string name = lower_case(text);
    const std::string wanted = lower_case(pattern);
    const auto after_character = [&](size_t at) {
        do ++at;
        while (at < name.size() && (static_cast<uint8_t>(name[at]) & 0xC0U) == 0x80U);
        return at;
    };
    size_t next = 0;
    // Backtracking: after a mismatch, the last star takes one more character and the rest is tried again.
    std::optional<std::pair<size_t, size_t>> star;
    for (size_t at = 0; at < name.size();) {
        const bool has_more = next < wanted.size();
        if (has_more && wanted[next] == '*') {
            star = {++next, at};
        } else if (has_more && (wanted[next] == '?' || wanted[next] == name[at])) {
            at = wanted[next++] == '?' ? after_character(at) : at + 1;
        } else if (star) {
            next = star->first;
            at = star->second = after_character(star->second);
        } else {
            return false;
        }
    }
    return wanted.find_first_not_of('*', next) == std::string::npos;
}

bool is_pattern(std::string_view text) {
    return text.find_first_of("*?") != std::string_view::npos;
}

std::string decimal_text(double value, int digits) {
    if (!std::isnormal(value)) return std::isfinite(value) ? "0" : fmt::format("{}", value);
    const int whole = static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
    std::string text = fmt::format("{:.{}f}", value, std::max(digits - whole, 0));
    if (text.find('.') == std::string::npos) return text;
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string_view interned(std::string_view text) {
    static std::mutex mutex;
    static std::set<std::string, std::less<>> texts;
    const std::lock_guard lock(mutex);
    return *texts.emplace(text).first;
}

std::string bytes_text(uint64_t bytes) {
    constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB"};
    auto amount = static_cast<double>(bytes);
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;
    return fmt::format("{:.4g} {}", amount, units[unit]);
}

}  // namespace gnomon
